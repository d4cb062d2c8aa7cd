"""Soft wrap. Only the lines in view are ever laid out, so a long document costs no more."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import regex
from rich.cells import cell_len

from models.text.line_ends import line_start
from tui.printable import printable

TAB_STOP = 4


class Glyph(NamedTuple):
    """What the cursor steps over: a letter with its accents, an emoji sequence or a tab."""

    start: int
    shown: str
    x: int
    width: int


class WrappedRow(NamedTuple):
    """The part of a line that one row of the screen shows."""

    start: int
    end: int
    ends_line: bool

    def holds(self, offset: int) -> bool:
        """Whether a cursor at an offset is shown in this row."""
        return self.start <= offset < self.end or (self.ends_line and offset == self.end)


@lru_cache(maxsize=512)
def glyphs(text: str) -> tuple[Glyph, ...]:
    """The glyphs of a text that has no line end."""
    shown = printable(text)
    found = []
    x = 0
    for grapheme in regex.finditer(r"\X", shown):
        start, glyph = grapheme.start(), grapheme[0]
        width = cell_len(glyph)
        if text[start] == "\t":
            width = TAB_STOP - x % TAB_STOP
            glyph = " " * width
        elif not width:  # an accent with no letter to sit on
            glyph, width = "◌", 1
        found.append(Glyph(start, glyph, x, width))
        x += width
    return tuple(found)


def is_plain(text: str) -> bool:
    """Whether each character takes one cell and shows as itself."""
    return text.isascii() and text.isprintable()


def x_of(text: str, column: int) -> int:
    """The cell at which a character of a row starts."""
    if is_plain(text):
        return column
    return sum(glyph.width for glyph in glyphs(text) if glyph.start < column)


def column_at(text: str, x: int) -> int:
    """The first character that does not fit in `x` cells."""
    if is_plain(text):
        return min(x, len(text))
    return next((glyph.start for glyph in glyphs(text) if glyph.x + glyph.width > x), len(text))


def line_end(text: str, offset: int) -> int:
    """Where the line that holds an offset ends."""
    end = text.find("\n", offset)
    end = len(text) if end < 0 else end
    earlier = text.find("\r", offset, end)
    return end if earlier < 0 else earlier


def end_length(text: str, end: int) -> int:
    """The length of the line end that starts at `end`."""
    return 2 if text.startswith("\r\n", end) else 1


def previous_line_end(text: str, start: int) -> int:
    """Where the line before the one that begins at `start` ends."""
    return start - (2 if text.endswith("\r\n", 0, start) else 1)


@lru_cache(maxsize=4096)
def _row_length(text: str, width: int) -> int:
    fits = column_at(text, width)
    if fits == len(text):
        return fits
    gap = max(text.rfind(" ", 0, fits + 1), text.rfind("\t", 0, fits))
    return gap + 1 if gap > 0 else max(fits, 1)


@lru_cache(maxsize=256)
def _row_starts(line: str, width: int) -> list[int]:
    starts = [0]
    while True:
        start = starts[-1] + _row_length(line[starts[-1] : starts[-1] + 3 * width], width)
        if start >= len(line):
            return starts
        starts.append(start)


def rows_from(text: str, offset: int, width: int, step: int = 1) -> Iterator[WrappedRow]:
    """The row that holds `offset`, then the rows below it, or above if `step` is -1."""
    if offset and text[offset - 1 : offset + 1] == "\r\n":
        offset -= 1
    while True:
        start, end = line_start(text, offset), line_end(text, offset)
        starts = _row_starts(text[start:end], width)
        index = bisect_right(starts, offset - start) - 1
        while 0 <= index < len(starts):
            is_last = index == len(starts) - 1
            yield WrappedRow(
                start + starts[index], end if is_last else start + starts[index + 1], is_last
            )
            index += step
        is_at_edge = end == len(text) if step > 0 else start == 0
        if is_at_edge:
            return
        offset = end + end_length(text, end) if step > 0 else previous_line_end(text, start)
