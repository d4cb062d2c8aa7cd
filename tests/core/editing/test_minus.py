"""After a taken word, a minus sign keeps its space and a hyphen does not."""

import pytest

from core.editing.marks import PunctuationSpacer
from tests.support import keys


def test_the_space_stays_as_the_number_is_typed(editor):
    keys(editor, "It was approximatel<tab>-12 outside")
    assert editor.buffer.text == "It was approximately -12 outside"


@pytest.mark.parametrize(
    ("before", "typed"),
    [
        ("The cold reached", "-40"),
        ("It dropped to", "-3"),
        ("Roughly", "-7"),
        ("It may hit", "-20"),
        ("The dial reads", "-0.5"),
        ("The function returns", "-1"),
        ("It feels like", "-15"),
        ("Nights average", "-8"),
        ("The slope is exactly", "-.25"),
        ("IT REACHED", "-40"),
        ("It stayed under", "-5°"),
        ("My bank balance", "-£40"),
    ],
)
def test_a_minus_sign_stands_apart(english, before, typed):
    assert PunctuationSpacer(english).space(before, typed) == f" {typed}"


@pytest.mark.parametrize(
    ("before", "typed"),
    [
        ("I had COVID", "-19"),
        ("I had covid", "-19"),
        ("In the mid", "-1990s"),
        ("It is free for under", "-16s"),
        ("A club for the over", "-60s"),
        ("A top", "-10"),
        ("She has type", "-2"),
        ("It is a catch", "-22"),
        ("They left in May", "-2001"),
        ("I", "-95"),
        ("A 10-to", "-1"),
        ("See www.about", "-3"),
        ("Try zorblat", "-3"),
        ("It is nearly", "-new"),
    ],
)
def test_a_hyphen_joins(english, before, typed):
    assert PunctuationSpacer(english).space(before, typed) == typed
