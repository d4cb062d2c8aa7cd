"""The widget that shows the text."""

from dataclasses import dataclass

from textual import events
from textual.geometry import Offset
from textual.message import Message

from tui.screen.controller import Controller
from tui.screen.styled_text import Line, overlay
from tui.screen.widgets import bars, suggestion_list
from tui.screen.widgets.canvas import Canvas
from tui.screen.widgets.text_rows import LEFT_MARGIN, cursor_cell, row_line

RIGHT_MARGIN = 3  # room for a hanging space, an automatic space and the cursor
WHEEL_ROWS = 3
KEY_WIDTH = 4  # before a listed word, which stands below the letters that it completes


class Page(Canvas):
    """Shows the text, and tells the app of clicks, drags and the wheel on it."""

    @dataclass
    class Pointed(Message):
        """The text has been clicked, or is being dragged over."""

        x: int
        y: int
        drags: bool

    @dataclass
    class Scrolled(Message):
        """The wheel has turned."""

        rows: int

    class Resized(Message):
        """The page has another size, so its text must wrap again."""

    _cursor_cell: tuple[int, int] | None = None  # None if scrolled out of view

    def draw(self, controller: Controller, *, has_list: bool) -> None:
        """Show the rows of the controller's text that are in view, and any list by the cursor."""
        document, settings, notices = controller.document, controller.settings, controller.notices
        width = max(self.size.width - LEFT_MARGIN - RIGHT_MARGIN, 4)
        document.viewport.resize(width, max(self.size.height, 1))
        rows = document.viewport.rows()
        doubts = []
        if settings.underline_doubts:
            doubts = document.underliner.underlined(rows[0].start, rows[-1].end, notices.redraw)
        self._cursor_cell = cursor_cell(document.buffer, rows)
        lines = [row_line(controller, row, doubts) for row in rows]
        if len(lines) == 1 and not notices.dialog and (hint := bars.setup_hint(controller)):
            lines += [[], hint]
        if has_list and self._cursor_cell and controller.suggestions:
            self._lay_list_over(lines, controller, self._cursor_cell)
        self.show(lines)

    def cursor_on_screen(self) -> Offset | None:
        """The cell of the screen that the cursor is in, unless it is out of view."""
        return self.region.offset + self._cursor_cell if self._cursor_cell else None

    def _lay_list_over(
        self, lines: list[Line], controller: Controller, cursor: tuple[int, int]
    ) -> None:
        x, y = cursor
        listed = controller.suggestions
        count = len(listed)
        width = min(max(suggestion_list.slot_widths(controller)), self.size.width)
        left = max(min(x - listed[0].replaces - KEY_WIDTH, self.size.width - width), 0)
        top = y + 1 if y + count < self.size.height or y < count else y - count
        lines += [[]] * (top + count - len(lines))
        for index in range(count):
            entry = suggestion_list.suggestion_spans(controller, index, width)
            lines[top + index] = overlay(lines[top + index], left, entry)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if not self.action_at(event.x, event.y):
            self.capture_mouse()
            self.post_message(self.Pointed(event.x - LEFT_MARGIN, event.y, event.shift))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.app.mouse_captured is self:
            self.post_message(self.Pointed(event.x - LEFT_MARGIN, event.y, drags=True))

    def on_mouse_up(self) -> None:
        self.release_mouse()

    def on_mouse_scroll_down(self) -> None:
        self.post_message(self.Scrolled(WHEEL_ROWS))

    def on_mouse_scroll_up(self) -> None:
        self.post_message(self.Scrolled(-WHEEL_ROWS))

    def on_resize(self) -> None:
        self.post_message(self.Resized())
