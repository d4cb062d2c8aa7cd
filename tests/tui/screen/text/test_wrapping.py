import re

from hypothesis import given
from hypothesis import strategies as st

from tui.screen.text import wrapping

PIECES = ["word", "a", " ", " ", "\t", "\n", "\r\n", "\r", "日本", "e\u0301", "👩‍💻", "\x1b", "\f"]
texts = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)


@given(texts, st.integers(4, 20))
def test_rows_hold_all_the_text_and_fit(text, width):
    rows = list(wrapping.rows_from(text, 0, width))
    shown = [text[row.start : row.end] for row in rows]
    assert "".join(shown) == re.sub("[\r\n]", "", text)
    assert all(wrapping.x_of(row, len(row.removesuffix(" "))) <= width for row in shown)
    assert list(wrapping.rows_from(text, len(text), width, -1)) == rows[::-1]
