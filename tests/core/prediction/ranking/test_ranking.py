import pytest

from core.prediction.ranking.casing import as_typed
from models.language import Language
from tests.support import listed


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
    assert as_typed(form, prefix, starts_sentence, Language()) == expected


def test_no_case_twins_and_no_markers(session):
    words = listed(session, "and ", 3000)
    assert len({word.lower() for word in words}) == 3000
    assert not any("<" in word for word in words)


@pytest.mark.parametrize(("before", "after"), [("Fun", "ction"), ("parent", "'s"), ("Xk9v", "")])
def test_nothing_is_offered_inside_a_word(session, before, after):
    assert listed(session, before, after=after) == []


def test_a_capital_does_not_unseat_the_top_word(session):
    assert listed(session, "I would like ")[0] == "to"
    assert listed(session, "I would like T")[0] == "To"


def test_the_top_word_stays_while_it_matches(session):
    for prefix in ("tom", "tomo", "tomorro", "tomorrow"):
        assert listed(session, f"See you {prefix}")[0] == "tomorrow"
