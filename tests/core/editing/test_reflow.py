"""Which lines a reflow joins, and what it leaves alone. The cursor is at ^."""

import pytest

from core.editing.place import Place
from core.editing.reflow import reflow_paragraph
from models.errors import ForewordError


def reflow(marked, width=12):
    text = marked.replace("^", "")
    return reflow_paragraph(Place(text, marked.index("^")), width, "\n").applied(text).text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("> [!NOTE]\n> ^Bring a coat.", "> [!NOTE]\n> Bring a\n> coat."),
        ("- a\n\n    ^bb cc dd ee", "- a\n\n    bb cc dd\n    ee"),
        ("- > ^aa bb cc dd\n  > ee", "- > aa bb cc\n  > dd ee"),
        ("^aa\nbb\nc | d\n--|--\ne | f", "aa bb\nc | d\n--|--\ne | f"),
        ("    code\n^aa\nbb", "    code\naa bb"),
        ("^It was in\n1999. So", "It was in\n1999. So"),
        ("• ^aa\nbb\n• cc", "• aa bb\n• cc"),
        ("^aa\nbb\nSigned-off-by: c", "aa bb\nSigned-off-by: c"),
        ("^aa\nbb\n- ", "aa bb\n- "),
        ("^aaaaaaaaa.  bb", "aaaaaaaaa.\nbb"),
        ("^aaaaaaaa.  bb", "aaaaaaaa. bb"),
    ],
)
def test_only_the_paragraph_is_filled(text, expected):
    assert reflow(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "> ^[!NOTE]\n> Bring a coat.",
        "A ^title that is long\n==",
        "a | b\n--|--\n^c | d\ne | f",
        "> ```\n> ^a\n> b\n> ```",
        "- a\n\n      ^b\n      c",
        "a\n\n^\nb",
    ],
)
def test_what_is_no_paragraph_is_refused(text):
    with pytest.raises(ForewordError, match="no paragraph"):
        reflow(text)


def test_a_very_long_paragraph_is_filled_whole():
    assert reflow("a\n" * 9000 + "^" + "a\n" * 9000, width=3) == "a a\n" * 9000
