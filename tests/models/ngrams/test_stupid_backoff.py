import itertools
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.prediction.methods import Method
from core.session import Session
from core.workspace import Workspace
from models.ngrams.stupid_backoff import match
from models.vocabulary import UNKNOWN_ID
from tests.support import build, explained, made_up_words, offered

WORDS = ["ab", "abc", "ba", "bad", "cab"]


def backoff(model):
    return Session(Workspace(model, Method("backoff")))


def brute_force(documents, history):
    """Each word's score and winning order, from the definition."""
    seen = Counter(word for document in documents for word in document)

    def known(words):
        return [word if seen[word] > 1 else "<unk>" for word in words]

    streams = [["<s>", *known(document), "<s>"] for document in documents]
    scores = {}
    for length in range(len(history) + 1):
        context = known(history[len(history) - length :])
        after = [
            stream[i]
            for stream in streams
            for i in range(max(length, 1), len(stream))
            if stream[i - length : i] == context
        ]
        for word in set(after) - {"<s>", "<unk>"}:
            scores[word] = (after.count(word) / len(after) * 0.4 ** (len(history) - length), length)
    return scores


@settings(max_examples=8)
@given(st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=30), min_size=1, max_size=5))
def test_scores_agree_with_a_brute_force_count(tmp_path_factory, documents):
    documents = [*documents, ["ab", "once", "ab"]]
    session = backoff(build(tmp_path_factory.mktemp("m"), map(" ".join, documents)))
    for length in range(1, 5):
        for history in itertools.product([*WORDS[:3], "never"], repeat=length):
            expected = brute_force(documents, list(history))
            rows = explained(session, " ".join(history) + " ", 99, bare=True).rows
            assert {r.suggestion.word: r.score for r in rows} == pytest.approx(
                {word: score for word, (score, _) in expected.items()}
            )
            ranks = [(row.match.order > 1, round(row.score, 6)) for row in rows]
            assert ranks == sorted(ranks, reverse=True)


def test_the_cat_in_the_hat(tmp_path):
    once, common = made_up_words("q"), list(itertools.islice(made_up_words("z"), 200))
    texts = ["the cat in the hat", "cat hat"]
    texts += [f"in the {next(once)}" for _ in range(12)] + ["in the first"] * 8
    texts += [f"in the {common[i % 200]}" for i in range(379)]  # 400 of "in the"
    texts += [f"the {next(once)}" for _ in range(28)] + ["the first"] * 2
    texts += [f"the {common[i % 200]}" for i in range(569)]  # 1000 of "the"
    model = build(tmp_path / "m", texts)
    hat, first = explained(backoff(model), "the cat in the ", 2, bare=True).rows
    (unk,) = match(model.ngrams, model.vocabulary.ids(["the", "cat", "in", "the"]), [UNKNOWN_ID])

    def row(found):
        return [round(100 * found.mle[n]) for n in (5, 4, 3, 2)] + [round(100 * found.score, 2)]

    assert (hat.suggestion.word, row(hat.match)) == ("hat", [100, 100, 0, 0, 100.0])
    assert row(unk) == [0, 0, 3, 4, 0.48]
    assert (first.suggestion.word, row(first.match)) == ("first", [0, 0, 2, 1, 0.32])


def test_ties_are_drawn_and_stay_put(tmp_path):
    words = list(itertools.islice(made_up_words("z"), 30))
    model = build(tmp_path / "m", [f"go {word}" for word in words] * 2)
    short, long = (offered(backoff(model), "go ", n).suggestions for n in (5, 30))
    assert short == long[:5]
    assert [each.word for each in long] != words
    assert sorted(each.word for each in long) == words


def test_the_cache_holds_each_historys_scores_whatever_the_document(english):
    session = backoff(english)
    first, again = (offered(session, f"{start}. Thank you very m") for start in ("Yes", "No"))
    assert first.prediction.situation.base is again.prediction.situation.base
    assert len(first.prediction.situation.base) == len(english.vocabulary)
