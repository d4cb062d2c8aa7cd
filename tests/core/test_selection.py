import pytest

from core.context import context_at
from core.selection.casing import as_typed
from core.selection.safe_mode import OffensiveWords


def listed(predictor, before, n=5, after=""):
    return [each.text for each in predictor.suggest(context_at(before, after), n)]


@pytest.mark.parametrize(
    ("form", "prefix", "starts_sentence", "expected"),
    [
        ("tomorrow", "Tomo", False, "Tomorrow"),
        ("tomorrow", "TOMO", False, "TOMORROW"),
        ("tomorrow", "t", True, "Tomorrow"),
        ("Tuesday", "tu", False, "Tuesday"),
        ("PostgreSQL", "Post", False, "PostgreSQL"),
        ("iPod", "", True, "iPod"),
        ("I'll", "I'", False, "I'll"),
        ("didn't", "didn’", False, "didn’t"),
        ("Mcdonald", "McD", False, "McDonald"),
    ],
)
def test_case_and_apostrophes(form, prefix, starts_sentence, expected):
    assert as_typed(form, prefix, starts_sentence) == expected


def test_no_case_twins_and_no_markers(predictor):
    words = listed(predictor, "and ", 3000)
    assert len({word.lower() for word in words}) == 3000
    assert not any("<" in word for word in words)


@pytest.mark.parametrize(("before", "after"), [("Fun", "ction"), ("parent", "'s"), ("Xk9v", "")])
def test_nothing_is_offered_inside_a_word(predictor, before, after):
    assert listed(predictor, before, after=after) == []


def test_the_top_word_stays_while_it_matches(predictor):
    for prefix in ("tom", "tomo", "tomorro", "tomorrow"):
        assert listed(predictor, f"See you {prefix}")[0] == "tomorrow"


def test_safe_mode_drops_a_word_and_refills_the_list(predictor):
    assert "shit" not in (safe := listed(predictor, "oh holy sh"))
    assert len(safe) == 5
    rows = predictor.explain(context_at("oh holy sh"), 5).rows
    assert "s***" in [row.suggestion.shown for row in rows]
    predictor.selector.safe = False
    assert "shit" in listed(predictor, "oh holy sh")


@pytest.mark.parametrize(
    "word", ["Fucking", "bullshit", "pissed", "crappiest", "bitch's", "faggots", "shït", "wanking"]
)
def test_inflections_are_offensive_too(word):
    assert word in OffensiveWords()


def test_decent_words_are_not():
    decent = """gay lesbian assistant cocktail class assess penis vagina breast rape abuse sex
                Scunthorpe spice spicy Japan pussycat title titer hello raccoon cocky buggy"""
    offensive = OffensiveWords()
    assert [word for word in decent.split() if word in offensive] == []


def test_the_user_can_allow_and_add_words():
    offensive = OffensiveWords(allowed=["Damn"], added=["heck"])
    assert "damned" not in offensive
    assert "hecking" in offensive
