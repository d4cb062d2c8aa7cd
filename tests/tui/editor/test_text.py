import re

from hypothesis import given
from hypothesis import strategies as st

from tui.screen.text import motions, wrapping
from tui.screen.text.buffer import Buffer

PIECES = ["word", "a", " ", " ", "\t", "\n", "\r\n", "\r", "日本", "e\u0301", "👩‍💻", "\x1b", "\f"]
texts = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)


@given(texts, st.integers(4, 20))
def test_rows_hold_all_the_text_and_fit(text, width):
    rows = list(wrapping.rows_from(text, 0, width))
    shown = [text[row.start : row.end] for row in rows]
    assert "".join(shown) == re.sub("[\r\n]", "", text)
    assert all(wrapping.x_of(row, len(row.removesuffix(" "))) <= width for row in shown)
    assert list(wrapping.rows_from(text, len(text), width, -1)) == rows[::-1]


@given(texts, st.lists(st.tuples(st.integers(0, 99), st.integers(0, 5), texts), max_size=8))
def test_counts_stay_right_through_edits(text, edits):
    buffer = Buffer(text)
    for start, length, inserted in edits:
        buffer.select(start, start + length)
        buffer.replace(*buffer.selection, inserted)
        assert buffer.words == len(buffer.text.split())
        before = buffer.text[: buffer.cursor]
        assert buffer.line_number(buffer.cursor) == len(re.split("\r\n|\r|\n", before))


def test_the_cursor_steps_over_whole_glyphs():
    text = "e\u0301👩‍💻\r\n日"
    stops = [0, 2, 5, 7, 8]
    assert [motions.right(text, stop) for stop in stops] == [*stops[1:], 8]
    assert [motions.left(text, stop) for stop in stops] == [0, *stops[:-1]]
