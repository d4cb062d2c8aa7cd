"""The buffer's running counts."""

import re

from hypothesis import given
from hypothesis import strategies as st

from tui.screen.text.buffer import Buffer

PIECES = ["word", "a", " ", " ", "\t", "\n", "\r\n", "\r", "日本", "e\u0301", "👩‍💻", "\x1b", "\f"]

texts = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)


@given(texts, st.lists(st.tuples(st.integers(0, 99), st.integers(0, 5), texts), max_size=8))
def test_counts_stay_right_through_edits(text, edits):
    buffer = Buffer(text)
    for start, length, inserted in edits:
        buffer.select(start, start + length)
        buffer.replace(*buffer.selection, inserted)
        assert buffer.words == len(buffer.text.split())
        before = buffer.text[: buffer.cursor]
        assert buffer.line_number(buffer.cursor) == len(re.split("\r\n|\r|\n", before))
