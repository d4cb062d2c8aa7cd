"""The Textual shell: passes input to the editor, and paints what the editor then holds."""

from collections.abc import Callable

from textual import events
from textual.app import ComposeResult
from textual.containers import Container
from textual.geometry import Offset

from tui.screen.controller import Controller
from tui.screen.switching import Pick
from tui.screen.widgets import bars, word_list
from tui.screen.widgets.canvas import Canvas, Line, Span
from tui.screen.widgets.dialog_box import dialog_lines, focus_of
from tui.screen.widgets.keyboard import keyboard_lines
from tui.screen.widgets.page import Page
from tui.screen.widgets.palette import palette
from tui.screen.widgets.score_panel import score_lines
from tui.terminal.app import TerminalApp
from tui.terminal.parser import NOT_ESCAPE

WIDE = 150  # columns from which the score panel stands beside the text
PANEL_WIDTH = 84
TICK_SECONDS = 0.03  # of the clock that steps a scan
LOOK_SECONDS = 0.5  # between looks at what other programs have changed
LEAST_TEXT_ROWS = 2
PREPARE_SECONDS = 0.2  # before the engine builds its indexes, so that the first paint is done


class EditorApp(TerminalApp, inherit_bindings=False):
    TITLE = "Foreword"
    HORIZONTAL_BREAKPOINTS = [(0, "slim"), (word_list.ONE_ROW_FROM, "narrow"), (WIDE, "wide")]  # noqa: RUF012
    CSS = f"""
    Screen {{ overflow: hidden; }}
    #page, #desk {{ width: 1fr; height: 1fr; }}
    #scores, #dialog, #keys {{ display: none; }}
    .wide #desk {{ layout: horizontal; }}
    .wide #scores {{ width: {PANEL_WIDTH}; }}
    .slim #list {{ height: 2; }}
    #list {{ height: 1; }}
    #status {{ height: 2; }}
    """

    def __init__(self, editor: Controller) -> None:
        super().__init__()
        self._host = editor
        self._palette = palette("none" if self.no_color else editor.settings.theme)
        self._page = Page(self._palette, "text", "page")
        self._scores = Canvas(self._palette, "text", "scores")
        self._dialog = Canvas(self._palette, "bar", "dialog")
        self._list = Canvas(self._palette, "bar", "list")
        if editor.switches or editor.settings.list_place != "fixed":
            self._list.display = False
        self._keys = Canvas(self._palette, "bar", "keys")
        self._status = Canvas(self._palette, "text", "status")
        self._draw_is_due = False

    @property
    def editor(self) -> Controller:
        """Whichever has the screen."""
        return self._host.guest or self._host

    def compose(self) -> ComposeResult:
        yield Container(self._page, self._scores, id="desk")
        yield from (self._dialog, self._list, self._keys, self._status)

    def on_mount(self) -> None:
        self.editor.notices.redraw = lambda: self.call_later(self.draw_soon)
        self.editor.notices.later = lambda action: self.call_later(self._run_and_draw, action)
        self.editor.clipboard.tell_terminal = self.copy_to_clipboard
        self.editor.notices.ring = self.bell
        if self.editor.switches:
            self.set_interval(TICK_SECONDS, self._tick)
        self.set_interval(LOOK_SECONDS, self._look_for_changes)
        self._draw_bars()  # they need no layout, so the first paint can have them

    def on_ready(self) -> None:
        editor = self.editor
        editor.neural.start()
        self.set_timer(PREPARE_SECONDS, editor.session.workspace.prepare)

    def _tick(self) -> None:
        if (switches := self.editor.switches) and not self.editor.has_quit and switches.tick():
            self.draw_soon()

    def _look_for_changes(self) -> None:
        if not self.editor.has_quit and self.editor.tick():
            self.draw_soon()

    def _run_and_draw(self, action: Callable[[], object]) -> None:
        action()
        self.draw_soon()

    def rescue(self) -> None:
        for writer in {self._host, self.editor}:
            writer.document.rescue_now()

    async def on_event(self, event: events.Event) -> None:
        # Input is taken here, in one queue: through bindings and focus it loses its order.
        switches = None if self.editor.has_quit else self.editor.switches
        if (
            isinstance(event, events.MouseDown)
            and switches
            and switches.press(f"mouse{event.button}", None, event.time)
        ):
            self.draw_soon()
            return
        if self.editor.has_quit or not isinstance(event, events.Key | events.Paste):
            await super().on_event(event)
            return
        if isinstance(event, events.Paste):
            self.editor.paste(event.text)
        elif event.key == NOT_ESCAPE:
            self.editor.take_back_escape()
        else:
            self.editor.press(event.key, _printed_by(event), event.time)
        self.draw_soon()

    def on_canvas_clicked(self, message: Canvas.Clicked) -> None:
        if isinstance(message.action, Pick):
            message.action(message.cell)
        else:
            self.editor.perform(message.action)
        self.draw_soon()

    def on_canvas_hovered(self, message: Canvas.Hovered) -> None:
        if switches := self.editor.switches:
            spot = message.action.spot if isinstance(message.action, Pick) else None
            switches.pointer.move(spot, message.cell, switches.clock())
            self.draw_soon()

    def on_page_pointed(self, message: Page.Pointed) -> None:
        editor = self.editor
        offset = editor.document.viewport.offset_at(message.x, message.y)
        selects = message.drags or editor.selecting
        if not (message.drags and offset == editor.buffer.cursor):
            editor.perform(lambda: editor.buffer.move(offset, select=selects))
            self.draw_soon()

    def on_page_scrolled(self, message: Page.Scrolled) -> None:
        if dialog := self.editor.notices.dialog:
            dialog.press("pageup" if message.rows < 0 else "pagedown", None)
        else:
            self.editor.document.viewport.scroll(message.rows)
        self.draw_soon()

    def on_page_resized(self) -> None:
        self._draw()

    def draw_soon(self) -> None:
        """Draw once the keys already waiting have been handled."""
        if not self._draw_is_due:
            self._draw_is_due = True
            self.call_later(self._draw)

    def _draw(self) -> None:
        self._draw_is_due = False
        editor, (width, height) = self.editor, self.size
        if editor.has_quit:
            self.exit()
            return
        dialog, switches = editor.notices.dialog, editor.switches
        fit(self._keys, keyboard_lines(switches, width, is_steady=not dialog) if switches else [])
        foot = 2 + self._list_rows() + len(self._keys.lines)
        room = height - foot - LEAST_TEXT_ROWS * (not switches)
        fit(self._dialog, self._dialog_lines(room))
        self._draw_document(room - len(self._dialog.lines))
        self._draw_bars()
        # The terminal's own cursor is what braille displays, magnifiers and IMEs follow.
        if focus := focus_of(self._keys.lines):
            self.cursor_position = Offset(focus[0], height - 2 - len(self._keys.lines) + focus[1])
        elif dialog:
            x, y = focus_of(self._dialog.lines) or (2, 1)
            self.cursor_position = Offset(x, height - foot - len(self._dialog.lines) + y)
        elif self._page.cursor_place:
            self.cursor_position = self._page.region.offset + self._page.cursor_place

    def _dialog_lines(self, room: int) -> list[Line]:
        editor, width = self.editor, self.size.width
        if dialog := editor.notices.dialog:
            return dialog_lines(dialog, width, room, editor.key_for_dialog, not editor.switches)
        return []

    def _draw_document(self, room: int) -> None:
        self._draw_scores(room)
        self._page.draw(self.editor)

    def _status_and_hints(self) -> tuple[Line, Line]:
        width = self.size.width
        return bars.status_line(self.editor, width), bars.hint_line(self.editor, width)

    def _list_rows(self) -> int:
        return word_list.usual_rows(self.size.width) * self._list.display

    def _draw_bars(self) -> None:
        editor, width, rows = self.editor, self.size.width, self._list_rows()
        words = word_list.list_lines(editor, width) if rows else []
        status, hints = self._status_and_hints()
        self._list.show(words[:rows])
        # A row of long words borrows a line, so that the text above does not jump.
        is_telling = editor.notices.message or editor.document.suggester.phrase()
        self._status.show(
            [*words[rows:], hints if words[rows:] and is_telling else status, hints][:2]
        )

    def _draw_scores(self, room: int) -> None:
        width = self.size.width
        lines: list[Line] = []
        if self.editor.shows_scores:
            if width >= WIDE:
                width, room = PANEL_WIDTH, room + LEAST_TEXT_ROWS
            lines = score_lines(self.editor, self.console, self._palette, width)
            # It never shrinks while open, or the text would jump at each key.
            least = room if self.size.width >= WIDE else len(self._scores.lines)
            lines = (lines + [[]] * (least - len(lines)))[: max(room, 0)]
            if self.size.width >= WIDE:
                lines = [[Span("│" if y else "┌", "faint"), *line] for y, line in enumerate(lines)]
        fit(self._scores, lines)


def fit(canvas: Canvas, lines: list[Line]) -> None:
    if len(lines) != len(canvas.lines):
        canvas.display = bool(lines)
        canvas.styles.height = len(lines)
    canvas.show(lines)


def _printed_by(event: events.Key) -> str | None:
    """The text that a key types. Unlike `is_printable`, this counts no-break spaces and joiners."""
    character = event.character
    is_control = not character or character < " " or "\x7f" <= character <= "\x9f"
    return None if is_control or "ctrl+" in event.key else character
