"""A widget that shows lines of styled, clickable spans, and repaints only those that changed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from rich.cells import cell_len, set_cell_size, split_text
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from tui.printable import printable
from tui.screen.widgets.palette import Palette


@dataclass(frozen=True)
class Span:
    text: str  # never markup
    role: str | Style
    click: Callable[[], object] | None = field(default=None, compare=False)


Line = list[Span]


def width_of(line: Line) -> int:
    return sum(cell_len(printable(span.text)) for span in line)


def shorten(text: str, width: int) -> str:
    text = printable(text)
    return text if cell_len(text) <= width else set_cell_size(text, max(width - 1, 0)) + "…"


def overlay(line: Line, x: int, patch: Line) -> Line:
    """`line` with `patch` drawn over it from cell `x`."""
    end = x + width_of(patch)
    left, right = [], []
    at = 0
    for span in [*line, Span(" " * end, "text")]:
        text = printable(span.text)
        width = cell_len(text)
        if at < x:
            left.append(Span(set_cell_size(text, min(width, x - at)), span.role))
        if at + width > end:
            right.append(Span(split_text(text, end - at)[1], span.role))
        at += width
    return [*left, *patch, *right]


class Canvas(Widget):
    ALLOW_SELECT = False

    @dataclass
    class Clicked(Message):
        action: Callable[[], object]
        cell: tuple[int, int]  # of the screen

    @dataclass
    class Hovered(Message):
        action: Callable[[], object] | None
        cell: tuple[int, int]

    def __init__(self, palette: Palette, background: str, id: str) -> None:
        super().__init__(id=id)
        self._palette = palette
        self._background = palette[background]
        self.lines: Sequence[Line] = []

    def show(self, lines: Sequence[Line]) -> None:
        old, self.lines = self.lines, lines
        rows = range(max(len(old), len(lines)))
        changed = [y for y in rows if old[y : y + 1] != lines[y : y + 1]]
        if changed:
            self.refresh(Region(0, changed[0], self.size.width, changed[-1] - changed[0] + 1))

    def render_line(self, y: int) -> Strip:
        line = self.lines[y] if y < len(self.lines) else []
        segments = [Segment(printable(span.text), self._style(span.role)) for span in line]
        return Strip(segments).adjust_cell_length(self.size.width, self._background)

    def action_at(self, x: int, y: int) -> Callable[[], object] | None:
        for span in self.lines[y] if 0 <= y < len(self.lines) else []:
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

    def _style(self, role: str | Style) -> Style:
        return self._palette[role] if isinstance(role, str) else self._background + role
