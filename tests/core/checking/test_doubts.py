"""Doubtful words follow edits."""

import pytest

from core.checking.doubts import Change, shift_doubts
from core.suggestion import Doubt

OLD = "aa one bb two cc"
DOUBTS = [Doubt(3, 6, "one", ()), Doubt(10, 13, "two", ())]


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        ("So aa one bb two cc", ["one", "two"]),
        ("one bb two cc", ["one", "two"]),
        ("aa one, bb two cc", ["one", "two"]),
        ("aa one two cc", ["one", "two"]),
        ("aa one bb (two cc", ["one", "two"]),
        ("aa ones bb two cc", ["two"]),
        ("aa one bbtwo cc", ["one"]),
        ("aa oe bb two cc", ["two"]),
        ("aa one bb two", ["one", "two"]),
        ("", []),
    ],
)
def test_a_doubt_stays_on_its_word_unless_the_word_changes(new, expected):
    shifted = shift_doubts(DOUBTS, Change.between(OLD, new), new)
    assert [new[each.start : each.end] for each in shifted] == expected


def test_a_change_between_excerpts_has_the_offsets_of_the_whole_text():
    assert Change.between("a cat sat", "a horse sat", 100) == (102, 105, 107)
