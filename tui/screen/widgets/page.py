"""The text on screen, with its cursor, selection and ghost text."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from textual import events
from textual.message import Message

from models.text.tokens import fold
from tui.screen.controller import Controller
from tui.screen.text import wrapping
from tui.screen.text.wrapping import Row
from tui.screen.widgets import word_list
from tui.screen.widgets.canvas import Canvas, Line, Span, overlay

LEFT_MARGIN = 2
RIGHT_MARGIN = 3  # room for a hanging space, an automatic space and the cursor
WHEEL_ROWS = 3
_MARGIN = Span(" " * LEFT_MARGIN, "text")


def text_line(
    text: str,
    selection: tuple[int, int] = (0, 0),
    cursor: int | None = None,
    doubts: Sequence[tuple[int, int]] = (),
) -> Line:
    """One row of text. The cursor may stand just past its end."""
    if cursor is not None and cursor >= len(text):
        text = text.ljust(cursor + 1)

    def role(glyph: wrapping.Glyph) -> str:
        if glyph.start == cursor:
            return "cursor"
        if selection[0] <= glyph.start < selection[1]:
            return "selected"
        return "doubt" if doubts and any(a <= glyph.start < b for a, b in doubts) else "text"

    return [
        Span("".join(glyph.shown for glyph in run), name)
        for name, run in groupby(wrapping.glyphs(text), role)
    ]


@lru_cache(maxsize=512)
def _quiet_line(text: str, doubts: tuple[tuple[int, int], ...]) -> Line:
    is_plain = wrapping.is_plain(text) and not doubts
    return [_MARGIN, *([Span(text, "text")] if is_plain else text_line(text, doubts=doubts))]


def ghost_text(editor: Controller) -> str:
    """What accepting the best word would add, or an arrow to it if it would respell."""
    if editor.notices.dialog or not (editor.settings.ghost_text and editor.suggestions):
        return ""
    best, place = editor.document.suggester.phrase() or editor.suggestions[0], editor.buffer.place
    edit = editor.document.planner.take(place, best)
    typed = place.text[edit.start : place.cursor] + " " * place.space_owed
    written = edit.text[: edit.cursor - edit.start]
    return written[len(typed) :] if fold(written).startswith(fold(typed)) else f" → {best.text}"


class Page(Canvas):
    @dataclass
    class Pointed(Message):
        x: int
        y: int
        drags: bool

    @dataclass
    class Scrolled(Message):
        rows: int

    class Resized(Message):
        pass

    cursor_place: tuple[int, int] | None = None  # None if scrolled out of view

    def draw(self, editor: Controller) -> None:
        viewport = editor.document.viewport
        viewport.width = max(self.size.width - LEFT_MARGIN - RIGHT_MARGIN, 4)
        viewport.height = max(self.size.height, 1)
        self.cursor_place = None
        rows, doubts = viewport.rows(), []
        if editor.settings.underline_doubts:
            doubts = editor.document.proofer.underlined(
                rows[0].start, rows[-1].end, editor.notices.redraw
            )
        lines = [self._line(editor, row, y, doubts) for y, row in enumerate(rows)]
        if (
            editor.settings.list_place == "cursor"
            and editor.suggestions
            and not (editor.notices.dialog or editor.switches)
        ):
            self._lay_list_over(lines, editor)
        self.show(lines)

    def _lay_list_over(self, lines: list[Line], editor: Controller) -> None:
        if self.cursor_place is None:
            return
        x, y = self.cursor_place
        count, width = (
            len(editor.suggestions),
            min(max(word_list.slot_widths(editor)), self.size.width),
        )
        left = max(min(x - editor.suggestions[0].replaces - 4, self.size.width - width), 0)
        top = y + 1 if y + count < self.size.height or y < count else y - count
        lines += [[]] * (top + count - len(lines))
        for index in range(count):
            entry = word_list.suggestion_spans(editor, index, width)
            lines[top + index] = overlay(lines[top + index], left, entry)

    def _line(self, editor: Controller, row: Row, y: int, spans: list[tuple[int, int]]) -> Line:
        buffer = editor.buffer
        text = buffer.text[row.start : row.end]
        start, end = (offset - row.start for offset in buffer.selection)
        doubts = tuple(
            (a - row.start, b - row.start) for a, b in spans if a < row.end and b > row.start
        )
        if not row.holds(buffer.cursor):
            if end <= 0 or start > len(text) or start == end:
                return _quiet_line(text, doubts)
            return [_MARGIN, *text_line(text + " " * row.ends_line, (start, end), None, doubts)]
        column = buffer.cursor - row.start
        rest = text[column:]
        column += buffer.caret.space_owed and rest[:1] in ("", " ")
        self.cursor_place = (LEFT_MARGIN + wrapping.x_of(text + " ", column), y)
        # Ghost text goes over blank cells only: it never hides or moves real words.
        ghost = "" if rest.strip() else ghost_text(editor)
        if not ghost:
            return [_MARGIN, *text_line(text, (start, end), column, doubts)]
        typed = _quiet_line(text[:column].ljust(column), doubts)
        return [*typed, Span(ghost[0], "cursor"), Span(ghost[1:], "ghost")]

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
