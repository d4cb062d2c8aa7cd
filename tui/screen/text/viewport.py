"""Which rows are in view, and the movements that depend on how the text wraps."""

from itertools import islice

from tui.screen.text import motions, wrapping
from tui.screen.text.buffer import Buffer, Caret, Revision
from tui.screen.text.wrapping import WrappedRow

MARGIN_ROWS = 2  # kept in view beyond the cursor


class Viewport:
    """A window on a buffer, in which its lines wrap."""

    def __init__(self, buffer: Buffer) -> None:
        self.buffer = buffer
        self.width, self.height = 76, 21  # until the first paint
        self._top = 0
        self._followed: Revision | None = None
        self._goal: tuple[Caret, int] | None = None  # the x that a run of ups and downs aims at

    def resize(self, width: int, height: int) -> None:
        """Take another size, in cells. The text then fills it, with the cursor in view."""
        if (width, height) != (self.width, self.height):
            self.width, self.height = width, height
            self._followed = None
            # Scroll back up, if there would be blank rows below the end of the text.
            self._top = min(self._top, self._top_ending_at(len(self.buffer.text)))

    def rows(self) -> list[WrappedRow]:
        """The rows in view. They follow the cursor whenever it or the text has changed."""
        buffer = self.buffer
        self._top = min(self._top, len(buffer.text))
        if buffer.revision != self._followed:
            self._followed = buffer.revision
            highest = self._away(buffer.cursor, -self._margin).start
            self._top = max(self._top_ending_at(buffer.cursor), min(self._top, highest))
        return list(islice(wrapping.rows_from(buffer.text, self._top, self.width), self.height))

    def scroll(self, rows: int) -> None:
        """Move the view down so many rows, or up if negative. The cursor stays."""
        self._top = self._away(min(self._top, len(self.buffer.text)), rows).start

    def offset_at(self, x: int, y: int) -> int:
        """The offset in the text of a cell in view."""
        row = self._away(min(self._top, len(self.buffer.text)), y)
        return motions.offset_in_row(self.buffer.text, row, x)

    def row_start(self) -> int:
        """Where the cursor's row starts."""
        return self._away(self.buffer.cursor, 0).start

    def row_end(self) -> int:
        """Where the cursor's row ends."""
        row = self._away(self.buffer.cursor, 0)
        return motions.offset_in_row(self.buffer.text, row, self.width + 1)

    def move_rows(self, rows: int, *, select: bool) -> None:
        """Move the cursor down so many rows, or up if negative, keeping to its column."""
        buffer = self.buffer
        here, there = self._away(buffer.cursor, 0), self._away(buffer.cursor, rows)
        x = wrapping.x_of(buffer.text[here.start : here.end], buffer.cursor - here.start)
        if self._goal and self._goal[0] == buffer.caret:
            x = self._goal[1]
        if abs(rows) > 1:
            self.scroll(rows)
        edge = 0 if rows < 0 else len(buffer.text)
        target = edge if there == here else motions.offset_in_row(buffer.text, there, x)
        buffer.move(target, select=select)
        self._goal = (buffer.caret, x)

    @property
    def _margin(self) -> int:
        return min(MARGIN_ROWS, (self.height - 1) // 2)

    def _top_ending_at(self, offset: int) -> int:
        """Where the view starts if an offset is on its last row, not counting the margin."""
        return self._away(offset, self._margin + 1 - self.height).start

    def _away(self, offset: int, rows: int) -> WrappedRow:
        return motions.row_away(self.buffer.text, offset, self.width, rows)
