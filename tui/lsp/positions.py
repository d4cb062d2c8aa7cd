"""Between the protocol's lines and columns, and offsets in a text."""

from itertools import islice

from lsprotocol.types import Position, Range

from models.text.tokens import LINE_END, line_start

# By the protocol's name for it: the codec, and the bytes of the unit that a column counts.
ENCODINGS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Positions:
    """It counts on from the last line that was asked about, so a long text costs no more."""

    def __init__(self, encoding: str) -> None:
        self._codec, self._unit = ENCODINGS[encoding]
        self._line = self._start = 0

    def offset(self, text: str, position: Position) -> int:
        """A place past the end of a line, or of the text, is that end."""
        while self._line > position.line:
            self._step_back(text)
        for end in islice(LINE_END.finditer(text, self._start), position.line - self._line):
            self._line, self._start = self._line + 1, end.end()
        if self._line < position.line:
            return len(text)
        line = LINE_END.split(text[self._start : self._start + position.character], 1)[0]
        while (excess := self._units(line) - position.character) > 0:
            line = line[: -max(excess // 4, 1)]  # no character has more than four units
        return self._start + len(line)

    def position(self, text: str, offset: int) -> Position:
        while self._start > offset:
            self._step_back(text)
        for end in LINE_END.finditer(text, self._start, offset + 1):
            if end.end() <= offset:
                self._line, self._start = self._line + 1, end.end()
        return Position(self._line, self._units(text[self._start : offset]))

    def range(self, text: str, start: int, end: int) -> Range:
        return Range(self.position(text, start), self.position(text, end))

    def hold_before(self, text: str, offset: int) -> None:
        """Call this before the text changes there."""
        while self._line and self._start >= offset:
            self._step_back(text)

    def _units(self, text: str) -> int:
        return len(text.encode(self._codec, "surrogatepass")) // self._unit

    def _step_back(self, text: str) -> None:
        end = self._start - (2 if text.endswith("\r\n", 0, self._start) else 1)
        self._line, self._start = self._line - 1, line_start(text, end)
