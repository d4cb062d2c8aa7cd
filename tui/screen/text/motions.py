"""Where each movement takes a cursor."""

from collections import deque
from itertools import islice

from models.text.lazy_patterns import lazy_re
from models.text.line_ends import LINE_END, line_start
from tui.screen.text import wrapping
from tui.screen.text.wrapping import WrappedRow

REACH = 200  # characters looked at around the cursor; more than any glyph or word

_LETTER = r"[\w'’\u0300-\u036f]"
_LAST_WORD = lazy_re(rf"(?:{_LETTER}+[^\w\s]*|[^\w\s]+)?[^\S\r\n]*\Z")
_NEXT_WORD = lazy_re(rf"[^\S\r\n]*(?:{_LETTER}+|[^\w\s]+)?")


def left(text: str, offset: int) -> int:
    """The offset one glyph, or one line end, before another."""
    start = max(line_start(text, offset), offset - REACH)
    if start == offset:
        return max(wrapping.previous_line_end(text, offset), 0)
    return start + wrapping.glyphs(text[start:offset])[-1].start


def right(text: str, offset: int) -> int:
    """The offset one glyph, or one line end, after another."""
    end = min(wrapping.line_end(text, offset), offset + REACH)
    if end == offset:
        return min(offset + wrapping.end_length(text, offset), len(text))
    glyphs = wrapping.glyphs(text[offset:end])
    return offset + glyphs[1].start if len(glyphs) > 1 else end


def word_left(text: str, offset: int) -> int:
    """The start of the last word, over any punctuation and spaces after it."""
    word = _LAST_WORD.search(text, max(offset - REACH, 0), offset)
    return word.start() if word and word.group() else left(text, offset)


def word_right(text: str, offset: int) -> int:
    """The end of the next word, or of the next run of punctuation."""
    word = _NEXT_WORD.match(text, offset)
    return word.end() if word and word.group() else right(text, offset)


def row_away(text: str, offset: int, width: int, rows: int) -> WrappedRow:
    """The row so many below the one that holds `offset` (above, if negative), or the last."""
    walk = wrapping.rows_from(text, offset, width, -1 if rows < 0 else 1)
    return deque(islice(walk, abs(rows) + 1), maxlen=1)[0]


def offset_in_row(text: str, row: WrappedRow, x: int) -> int:
    """The offset at cell `x` of a row, or the row's last if it is shorter."""
    offset = row.start + wrapping.column_at(text[row.start : row.end], max(x, 0))
    return offset if row.holds(offset) else left(text, offset)


def start_of_line(text: str, number: int) -> int:
    """Where line `number` starts, counting from 1; past the end, where the last one does."""
    ends = deque(islice(LINE_END.finditer(text), min(number - 1, len(text))), maxlen=1)
    return ends[0].end() if ends else 0
