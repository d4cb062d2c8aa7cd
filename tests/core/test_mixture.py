from math import prod

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.context import context_at
from core.methods import Method
from core.predictor import Predictor
from core.selection.selector import Selector
from models.text.tokens import WORD
from tests.support import build, keys
from tui.breakdown import render_breakdown

DOCTOR = "I saw the doctor at the clinic today. She wants me to try a different medication. "
POLITICS = "The senator spoke in Congress today. She wants to win the coming election. "


def rank(predictor, text, word):
    return [each.word for each in predictor.suggest(context_at(text), 500)].index(word)


def test_suggestions_follow_the_topic(predictor):
    for text, word, other in (
        (DOCTOR, "prescription", "president"),
        (POLITICS, "president", "prescription"),
    ):
        text += "I asked about the pres"
        assert rank(predictor, text, word) < rank(predictor, text, other)


def test_an_empty_or_off_topic_document_is_unadapted(english, predictor):
    plain = Predictor(english, Method(without=frozenset({"topic"})), Selector())
    for text in ("", "Zxqv wvvk jjqz. T"):
        assert predictor.suggest(context_at(text), 5) == plain.suggest(context_at(text), 5)


def test_the_shown_parts_give_the_shown_score(predictor):
    for row in predictor.explain(context_at(DOCTOR + "I need a pr"), 5).rows:
        assert row.factors["topic"] != 1
        total = row.base * prod(row.factors.values()) + sum(row.shares.values())
        assert row.score == pytest.approx(total * row.suggestion.typing, rel=1e-5)


def test_the_mixture_sums_to_one(predictor):
    forecast = predictor.combiner.forecast(context_at(DOCTOR + "I saw Zorblat and the ").passage)
    assert forecast.everything.sum() + sum(forecast.novel("").values()) == pytest.approx(
        1, abs=1e-4
    )


@pytest.mark.parametrize("edits", ["<f6>", "<f10><f10>", "<up><home>", "<ctrl+home><f6><ctrl+y>"])
def test_the_list_depends_only_on_the_text_as_it_stands(english, editor, edits):
    for text in (POLITICS * 9, DOCTOR * 9):
        editor.paste(text)
        assert editor.suggestions
    keys(editor, edits)
    text, cursor = editor.buffer.text, editor.buffer.cursor
    fresh = Predictor(english, Method(), Selector())
    assert editor.suggestions == fresh.suggest(context_at(text[:cursor], text[cursor:]), 5)


ODD = [
    "İ",
    "ß",
    "ǅ",
    "e\u0301",
    "’",
    "'",
    " ",
    " ",
    "\n",
    "\r",
    "\x1b",
    "\ud800",
    "日",
    "😀",
    "²",
    "_",
]
ODD += ["the", "teh", "A", "q" * 25, ".", ",", "-", "1", "password", "<s>", "[/b]", "Zorb"]
odd_texts = st.lists(st.sampled_from(ODD), max_size=12).map("".join)


@pytest.fixture(scope="module")
def every_kind(english, tmp_path_factory):
    small = build(tmp_path_factory.mktemp("m"), ["the the", "a a"], topics="fine")
    kinds = [(english, name) for name in ("mixture", "backoff", "topic", "style")]
    return [Predictor(m, Method(name), Selector()) for m, name in [*kinds, (small, "mixture")]]


@settings(max_examples=200)
@given(odd_texts, odd_texts)
def test_any_text_gets_a_list_of_distinct_words(every_kind, before, after):
    context = context_at(before, after)
    for predictor in every_kind:
        listed = predictor.suggest(context, 5)
        assert len({each.word for each in listed}) == len(listed) <= 5
        assert all(WORD.fullmatch(each.text) for each in listed)
        render_breakdown(predictor.explain(context, 5), 80)
        for top in listed[:1]:
            assert predictor.phrase(context, top) == []
