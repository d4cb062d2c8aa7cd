"""Where lines start and end, whichever line ends a text has."""

import re
from collections.abc import Iterator
from typing import NamedTuple

LINE_END = re.compile(r"\r\n|\r|\n")

Span = tuple[int, int]  # the offsets at which a stretch of text starts and ends


class TextLine(NamedTuple):
    """One line of a text, without its line end."""

    start: int
    text: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def split_lines(text: str) -> list[str]:
    """Split at real line ends only: `str.splitlines` also splits at form feeds and U+2028."""
    return LINE_END.split(text) if "\r" in text else text.split("\n")


def line_start(text: str, offset: int) -> int:
    """The start of the line that an offset is in."""
    start = text.rfind("\n", 0, offset) + 1
    return max(start, text.rfind("\r", start, offset) + 1)


def line_starts(text: str) -> list[int]:
    """The start of every line."""
    return [0, *(end.end() for end in LINE_END.finditer(text))]


def line_at(text: str, offset: int) -> TextLine:
    """The whole line that an offset is in."""
    start = line_start(text, offset)
    end = LINE_END.search(text, offset)
    return TextLine(start, text[start : end.start() if end else len(text)])


def lines_above(text: str, start: int) -> Iterator[TextLine]:
    """The lines above the one that starts at `start`, nearest first."""
    while start:
        end = start - (2 if text.endswith("\r\n", 0, start) else 1)
        start = line_start(text, end)
        yield TextLine(start, text[start:end])


def lines_below(text: str, line: TextLine) -> Iterator[TextLine]:
    """The lines below one, nearest first."""
    while end := LINE_END.match(text, line.end):
        line = line_at(text, end.end())
        yield line
