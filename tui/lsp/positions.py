"""Between the protocol's lines and columns, and offsets in a text."""

from itertools import islice
from typing import NamedTuple

from lsprotocol.types import Position, Range

from models.text.line_ends import LINE_END, lines_above


class _Encoding(NamedTuple):
    codec: str
    unit: int  # the bytes of what a column counts


# By the protocol's names.
_ENCODINGS = {
    "utf-8": _Encoding("utf-8", 1),
    "utf-16": _Encoding("utf-16-le", 2),
    "utf-32": _Encoding("utf-32-le", 4),
}


class Positions:
    """Converts between positions and offsets in one document.

    It counts on from the last line that was asked about, so a long text costs no more.
    """

    def __init__(self, encoding: str) -> None:
        self._codec, self._unit = _ENCODINGS[encoding]
        self._line = 0
        self._start = 0  # of that line

    def offset(self, text: str, position: Position) -> int:
        """The offset of a position. One past the end of a line, or of the text, is that end."""
        while self._line > position.line:
            self._step_back(text)
        for end in islice(LINE_END.finditer(text, self._start), position.line - self._line):
            self._line += 1
            self._start = end.end()
        if self._line < position.line:
            return len(text)
        line = LINE_END.split(text[self._start : self._start + position.character], 1)[0]
        while (excess := self._units(line) - position.character) > 0:
            line = line[: -max(excess // 4, 1)]  # no character has more than four units
        return self._start + len(line)

    def position(self, text: str, offset: int) -> Position:
        """The position of an offset."""
        while self._start > offset:
            self._step_back(text)
        for end in LINE_END.finditer(text, self._start, offset + 1):
            if end.end() <= offset:
                self._line += 1
                self._start = end.end()
        return Position(self._line, self._units(text[self._start : offset]))

    def range(self, text: str, start: int, end: int) -> Range:
        """The range between two offsets."""
        return Range(self.position(text, start), self.position(text, end))

    def hold_before(self, text: str, offset: int) -> None:
        """Move back to a line before an offset. Call this before the text changes there."""
        while self._line and self._start >= offset:
            self._step_back(text)

    def _units(self, text: str) -> int:
        return len(text.encode(self._codec, "surrogatepass")) // self._unit

    def _step_back(self, text: str) -> None:
        self._line -= 1
        self._start = next(lines_above(text, self._start)).start
