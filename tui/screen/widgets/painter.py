"""The parts of the screen, from top to bottom, and how its rows are shared among them."""

from rich.style import Style
from textual.app import App
from textual.containers import Container
from textual.geometry import Offset, Region
from textual.widget import Widget

from tui.screen.controller import Controller
from tui.screen.dialog import Sign
from tui.screen.styled_text import Line, StyledText, shorten
from tui.screen.widgets import suggestion_list
from tui.screen.widgets.bars import call_line
from tui.screen.widgets.canvas import Canvas
from tui.screen.widgets.dialog_box import dialog_lines, focus_of
from tui.screen.widgets.keyboard import keyboard_lines, switch_hint
from tui.screen.widgets.large_letters import reason_lines, sign_lines
from tui.screen.widgets.page import Page
from tui.screen.widgets.palette import Palette

WIDE = 150  # columns from which the panel stands beside the text
PANEL_WIDTH = 84
STATUS_ROWS = 2
LEAST_TEXT_ROWS = 2
BREAKPOINTS = [(0, "slim"), (suggestion_list.ONE_ROW_FROM, "narrow"), (WIDE, "wide")]
CSS = f"""
Screen {{ overflow: hidden; }}
#page, #body {{ width: 1fr; height: 1fr; }}
#above-text, #panel, #dialog, #above-list, #keys {{ display: none; }}
.signing #body {{ display: none; }}
.wide #body {{ layout: horizontal; }}
.wide #panel {{ width: {PANEL_WIDTH}; }}
.slim #list {{ height: 2; }}
#list {{ height: 1; }}
#status {{ height: {STATUS_ROWS}; }}
"""


class _Body(Container):
    BLANK = True  # its canvases cover it, so Textual need not style its rows


class Painter:
    """Owns the widgets, and fills them from whichever controller it is given."""

    def __init__(self, app: App[None], palette: Palette) -> None:
        self._app = app
        self._accent = Style(color=palette["key"].color)
        self._above_text = Canvas(palette, "text", "above-text")
        self._page = Page(palette, "text", "page")
        self._panel = Canvas(palette, "text", "panel")
        self._dialog = Canvas(palette, "bar", "dialog")
        self._above_list = Canvas(palette, "bar", "above-list")
        self._list = Canvas(palette, "bar", "list")
        self._keys = Canvas(palette, "bar", "keys")
        self._status = Canvas(palette, "text", "status")
        self._below_text = [self._dialog, self._above_list, self._list, self._keys, self._status]
        self._canvases = [self._above_text, self._page, self._panel, *self._below_text]
        self._is_page_short = False  # too short for the list to stand by the cursor

    def widgets(self) -> list[Widget]:
        """The widgets, from the top down."""
        body = _Body(self._page, self._panel, id="body")
        return [self._above_text, body, *self._below_text]

    def place_list(self, controller: Controller) -> None:
        """Give the list rows of its own, unless its words are on the keyboard or by the cursor."""
        settings, rows = controller.settings, self._page.size.height
        if rows and not self._dialog.lines:  # a dialog only borrows the page's rows
            # Wherever the cursor is, the whole list must fit either above it or below it.
            self._is_page_short = rows < 2 * settings.suggestions
        is_fixed = settings.list_place == "fixed" or self._is_page_short
        self._list.display = is_fixed and not (controller.switches or controller.sign)

    def use_palette(self, palette: Palette) -> None:
        """Paint everything in other colours."""
        self._accent = Style(color=palette["key"].color)
        for canvas in self._canvases:
            canvas.use_palette(palette)

    def paint(self, controller: Controller) -> Offset | None:
        """Fill every widget, and return the cell that has the focus, if that is in view."""
        width, height = self._app.size
        dialog, switches = controller.sign or controller.notices.dialog, controller.switches
        # A sign is for the listener, so the writer's own parts make way.
        self._app.screen.set_class(isinstance(dialog, Sign), "signing")
        self.place_list(controller)
        self._keys.fit(keyboard_lines(switches, width, height) if switches else [])
        keys_top = height - STATUS_ROWS - len(self._keys.lines)
        list_top = keys_top - self._list_rows()
        spare = list_top if switches else list_top - LEAST_TEXT_ROWS
        if isinstance(dialog, Sign):
            self._dialog.fit(sign_lines(dialog, width, keys_top))
        elif dialog:
            press = controller.key_for_dialog
            self._dialog.fit(dialog_lines(dialog, width, spare, press, has_choices=not switches))
        else:
            self._dialog.fit([])
        dialog_top = list_top - len(self._dialog.lines)
        others = [] if switches or dialog else controller.lines_above_list(width)
        hints = [] if dialog else suggestion_list.hint_lines(controller, width)
        self._above_list.fit(hints[: max(dialog_top - LEAST_TEXT_ROWS, 0)] or others)
        text_rows = dialog_top - len(self._above_list.lines)
        self._above_text.fit(controller.lines_above_text(width, text_rows))
        taken = len(self._dialog.lines) + len(self._above_list.lines)
        self._panel.fit(self._panel_lines(controller, spare - taken))
        self._page.draw(controller, has_list=not (self._list.display or dialog or switches))
        self.paint_foot(controller)
        if key := focus_of(self._keys.lines):
            return Offset(0, keys_top) + key
        if dialog:
            return Offset(0, dialog_top) + (focus_of(self._dialog.lines) or (2, 1))
        return self._page.cursor_on_screen()

    def paint_foot(self, controller: Controller) -> None:
        """Fill the list and the last two lines."""
        width, rows = self._app.size.width, self._list_rows()
        words = suggestion_list.list_lines(controller, width) if rows else []
        status, hints = _status_and_hints(controller, width)
        self._list.show(words[:rows])
        # A row of long words borrows a line, so that the text above does not jump.
        if overflow := words[rows:]:
            is_telling = controller.notices.message
            self._status.show([*overflow, hints if is_telling else status][:STATUS_ROWS])
        else:
            self._status.show([status, hints])

    def take_changes(self) -> dict[Widget, list[Region]]:
        """The regions of each widget that have changed since this was last asked."""
        return {canvas: canvas.take_changes() for canvas in self._canvases}

    def _list_rows(self) -> int:
        return suggestion_list.usual_rows(self._app.size.width) if self._list.display else 0

    def _panel_lines(self, controller: Controller, room: int) -> list[Line]:
        width, console = self._app.size.width, self._app.console
        is_beside = width >= WIDE
        lines = controller.panel_lines(PANEL_WIDTH if is_beside else width, console, self._accent)
        if not lines:
            return []
        if is_beside:
            lines = _padded(lines, room + LEAST_TEXT_ROWS)
            return [[StyledText("│" if y else "┌", "faint"), *line] for y, line in enumerate(lines)]
        # It never shrinks while open, or the text would jump at each key.
        return _padded(lines, min(max(len(lines), len(self._panel.lines)), room))


def _padded(lines: list[Line], height: int) -> list[Line]:
    """Exactly so many lines, with blank ones added or the last left out."""
    return [lines[y] if y < len(lines) else [] for y in range(height)]


def _status_and_hints(controller: Controller, width: int) -> tuple[Line, Line]:
    notices = controller.notices
    if isinstance(notices.dialog, Sign) and notices.dialog.title:
        return reason_lines(notices.dialog, width)
    status = call_line(controller) or controller.status_line(width)
    if notices.message:
        return status, [StyledText(" " + shorten(notices.message, width - 2), "alert")]
    if controller.services.call.countdown:
        return status, []
    if controller.switches:
        return status, switch_hint(controller.switches)
    return status, controller.hint_line(width)
