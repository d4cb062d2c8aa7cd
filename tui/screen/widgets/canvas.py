"""A widget that shows lines of styled, clickable spans, and repaints only those that changed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from tui.printable import printable
from tui.screen.styled_text import Line, width_of
from tui.screen.widgets.palette import Palette


class Canvas(Widget):
    """Shows the lines that it is given, and tells the app of the pointer on them."""

    ALLOW_SELECT = False

    @dataclass
    class Clicked(Message):
        """A span that runs something has been clicked."""

        action: Callable[[], object]
        cell: tuple[int, int]  # of the screen

    @dataclass
    class Hovered(Message):
        """The pointer has moved."""

        action: Callable[[], object] | None
        cell: tuple[int, int]

    def __init__(self, palette: Palette, background: str, id: str) -> None:
        super().__init__(id=id)
        self._palette = palette
        self._background_role = background
        self.lines: Sequence[Line] = []
        self._changed_rows: set[int] = set()
        self._strips: dict[int, Strip] = {}  # by row

    def show(self, lines: Sequence[Line]) -> None:
        """Show some lines in place of the last."""
        old, self.lines = self.lines, lines
        for y in range(max(len(old), len(lines))):
            if old[y : y + 1] != lines[y : y + 1]:
                self._changed_rows.add(y)
                self._strips.pop(y, None)

    def take_changes(self) -> list[Region]:
        """The rows that `show` has changed since this was last asked."""
        rows, self._changed_rows = self._changed_rows, set()
        return [Region(0, y, self.outer_size.width, 1) for y in rows]

    def fit(self, lines: Sequence[Line]) -> None:
        """Show some lines, and take exactly their height."""
        if len(lines) != len(self.lines):
            self.display = bool(lines)
            self.styles.height = len(lines)
        self.show(lines)

    def use_palette(self, palette: Palette) -> None:
        """Paint in other colours."""
        if palette is not self._palette:
            self._palette = palette
            self._strips.clear()
            self.refresh()

    def render_lines(self, crop: Region) -> list[Strip]:
        # Textual's own would look for borders, padding and tints, of which a canvas has none.
        return [self.render_line(y).crop(*crop.column_span) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        width = self.outer_size.width
        if y not in self._strips or self._strips[y].cell_length != width:
            line = self.lines[y] if y < len(self.lines) else []
            segments = [Segment(printable(span.text), self._style(span.role)) for span in line]
            self._strips[y] = Strip(segments).adjust_cell_length(width, self._background)
        return self._strips[y]

    def action_at(self, x: int, y: int) -> Callable[[], object] | None:
        """What a click on a cell runs, if anything."""
        if not 0 <= y < len(self.lines):
            return None
        for span in self.lines[y]:
            x -= width_of([span])
            if x < 0:
                return span.click
        return None

    def on_mouse_down(self, event: events.MouseDown) -> None:
        # On the press, not the click: an unsteady hand may release somewhere else.
        if action := self.action_at(event.x, event.y):
            self.post_message(self.Clicked(action, (event.screen_x, event.screen_y)))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        action = self.action_at(event.x, event.y)
        self.post_message(self.Hovered(action, (event.screen_x, event.screen_y)))

    @property
    def _background(self) -> Style:
        return self._palette[self._background_role]

    def _style(self, role: str | Style) -> Style:
        return self._palette[role] if isinstance(role, str) else self._background + role
