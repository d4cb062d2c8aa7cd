import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from models.folder import ModelFolder
from models.large_model import graph
from models.large_model.decoder import CHUNK, Decoder
from models.large_model.network import LargeNetwork
from models.large_model.prepare import prepare
from models.large_model.questions import NextWindow, Text, WordQuestion, WordsOf
from models.network import Prior
from tests.llama import CONFIG, TOKENS, forward

TOLERANCE = 0.03  # eight-bit weights and arithmetic leave this share of the logits' spread
tokens = st.lists(st.integers(0, len(TOKENS) - 1), min_size=1, max_size=6).map(tuple)


def error(found, expected):
    return (found - expected).std() / expected.std()


@pytest.fixture(scope="module")
def decoder(tiny):
    return Decoder(ModelFolder(tiny[2]))


@pytest.mark.parametrize("length", [1, 5, 2 * CHUNK + 3])
def test_logits_agree_with_an_independent_forward_pass(tiny, decoder, length):
    text = tuple(np.random.default_rng(length).integers(len(TOKENS), size=length).tolist())
    expected = forward(tiny[1], CONFIG, text)[-1]
    assert error(decoder.logits(text), expected) < TOLERANCE
    # The bound is tight enough to notice a wrong rotation.
    wrong = forward(tiny[1], CONFIG | {"rope_theta": 100}, text)[-1]
    assert length == 1 or error(decoder.logits(text), wrong) > TOLERANCE


@settings(max_examples=15)
@given(st.lists(st.tuples(st.integers(0, 12), tokens, st.lists(tokens, max_size=4)), max_size=6))
def test_the_cache_agrees_with_a_fresh_pass_after_edits_and_branches(tiny, decoder, edits):
    text = ()
    for kept, added, paths in edits:
        text = text[:kept] + added
        found = [decoder.logits(text), *decoder.branch_logits(text, paths)]
        longer = [(*path, 7) for path in paths]
        found += decoder.branch_logits(text, longer)
        for path, logits in zip([(), *paths, *longer], found, strict=True):
            fresh = Decoder(ModelFolder(tiny[2])).logits(text + path)
            assert error(logits, fresh) < TOLERANCE


def passes_of(decoder, monkeypatch):
    """The number of tokens in each pass from now on."""
    lengths, run = [], decoder._run

    def counted(cache, new, *rest):
        lengths.append(len(new))
        return run(cache, new, *rest)

    monkeypatch.setattr(decoder, "_run", counted)
    return lengths


def test_only_new_tokens_are_run(tiny, monkeypatch):
    decoder = Decoder(ModelFolder(tiny[2]))
    lengths = passes_of(decoder, monkeypatch)
    for text in [(1, 2, 3, 4), (1, 2, 3, 4, 5), (1, 2, 9), (1, 2, 9)]:
        decoder.logits(text)
    assert lengths == [4, 1, 1]


def test_a_kept_start_is_not_run_again_after_other_text(tiny, monkeypatch):
    decoder = Decoder(ModelFolder(tiny[2]))
    decoder.keep((1, 2, 3, 4))
    decoder.logits((1, 9, 8, 7, 6, 5))
    lengths, text = passes_of(decoder, monkeypatch), (1, 2, 3, 4, 5)
    assert error(decoder.logits(text), forward(tiny[1], CONFIG, text)[-1]) < TOLERANCE
    assert lengths == [1]


def test_a_branch_that_is_taken_is_not_run_again(tiny, monkeypatch):
    decoder = Decoder(ModelFolder(tiny[2]))
    decoder.read_branches((1, 2, 3), [(4,), (5, 6), (7, 8)])
    lengths = passes_of(decoder, monkeypatch)
    for text in [(1, 2, 3, 7, 8), (1, 2, 3, 7, 8, 9)]:
        assert error(decoder.logits(text), forward(tiny[1], CONFIG, text)[-1]) < TOLERANCE
    assert lengths == [1]


@pytest.mark.parametrize(
    ("length", "later_start", "characters_left"),
    [(900, 0, 5000), (500, 200, 30)],
    ids=["too many tokens", "too many characters"],
)
def test_the_next_window_is_read_before_it_is_needed(
    tiny, english, monkeypatch, length, later_start, characters_left
):
    network, prior = LargeNetwork(tiny[2]), Prior(english.lexicon.rates)
    text = "".join(np.random.default_rng(0).choice(list("abdfg"), length))  # a token a letter

    def ask(network, text):
        return network.next_word(
            WordQuestion(Text(text), prior, WordsOf.at(english.folder))
        ).probabilities

    ask(network, text)
    window = NextWindow(Text(text), Text(text[later_start:]), characters_left)
    while not network.answer(window):
        pass
    lengths = passes_of(network.decoder, monkeypatch)
    ask(network, text + "b")
    longer = text[later_start:] + "b" * 60
    assert ask(network, longer) == pytest.approx(ask(LargeNetwork(tiny[2]), longer), rel=0.05)
    assert lengths[0] == 1
    assert sum(lengths) < 80


def test_a_model_of_many_weights_has_them_in_four_bits(tiny, english, tmp_path, monkeypatch):
    monkeypatch.setattr(graph, "MOST_IN_8_BITS", 1000)
    prepare(tiny[0], "tiny", tmp_path / "four", english.folder.path)
    text = (1, 2, 3, 4, 5)
    found = Decoder(ModelFolder(tmp_path / "four")).logits(text)
    assert TOLERANCE < error(found, forward(tiny[1], CONFIG, text)[-1]) < 8 * TOLERANCE


def test_texts_are_scored_apart_from_the_context_and_from_each_other(tiny, monkeypatch):
    def expected(text):
        logits = forward(tiny[1], CONFIG, lead + text)[len(lead) - 1 : -1]
        return (logits[range(len(text)), text] - np.log(np.exp(logits).sum(axis=1))).sum()

    decoder, context, lead = Decoder(ModelFolder(tiny[2])), (9, 8, 7, 6), (1, 2, 3)
    decoder.branch_logits(context, [(4,)])
    texts = [(4, 5, 6), (7,), (8, 5)]
    found = decoder.log_probabilities(lead, texts)
    assert found == pytest.approx(list(map(expected, texts)), rel=TOLERANCE)
    lengths = passes_of(decoder, monkeypatch)
    after = decoder.logits((*context, 4, 5))
    assert error(after, forward(tiny[1], CONFIG, (*context, 4, 5))[-1]) < TOLERANCE
    assert lengths == [2]
