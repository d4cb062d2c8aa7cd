"""The Textual app: passes input to the mode that has the screen, and has that mode painted."""

import asyncio
import time
from collections.abc import Callable

from textual import events
from textual.app import ComposeResult

from core.prediction.lookahead import WAITING_SECONDS, Steps
from tui.screen.controller import Controller
from tui.screen.mode_stack import ModeStack
from tui.screen.switching import Pick
from tui.screen.widgets import painter
from tui.screen.widgets.canvas import Canvas
from tui.screen.widgets.page import Page
from tui.screen.widgets.palette import palette
from tui.terminal.parser import NOT_ESCAPE
from tui.terminal.terminal_app import TerminalApp

TICK_SECONDS = 0.03  # of the clock that steps a scan
LOOK_SECONDS = 0.5  # between looks at what other programs have changed
PAINT_SECONDS = 0.01  # after a key, before idle work starts, so that its paint is written first
START_SECONDS = 1  # after the start, before idle work starts, so that the indexes are built
PREPARE_SECONDS = 0.2  # before the engine builds its indexes, so that the first paint is done


class ScreenApp(TerminalApp, inherit_bindings=False):
    """The one app of every mode, and the `Display` of their notices."""

    TITLE = "Foreword"
    HORIZONTAL_BREAKPOINTS = painter.BREAKPOINTS
    CSS = painter.CSS

    def __init__(self, modes: ModeStack) -> None:
        super().__init__()
        self._mode_stack = modes
        self._painter = painter.Painter(self, palette(self._theme))
        self._is_draw_due = False
        self._has_drawn = False
        self._idle_from = time.monotonic() + START_SECONDS

    @property
    def controller(self) -> Controller:
        """The mode that has the screen."""
        return self._mode_stack.current

    @property
    def _theme(self) -> str:
        return "none" if self.no_color else self.controller.settings.theme

    def redraw(self) -> None:
        """Paint again soon. Any thread may call it."""
        self.call_later(self._draw_soon)

    def run_later(self, action: Callable[[], object]) -> None:
        """Run something between keys, and then paint. Any thread may call it."""
        self.call_later(self._run_and_draw, action)

    def run_in_steps(self, steps: Steps, is_wanted: Callable[[], bool]) -> None:
        """Do some work a step at a time. Each goes to the back of the queue that keys come by."""
        self._step_after(max(self._idle_from - time.monotonic(), PAINT_SECONDS), steps, is_wanted)

    def rescue(self) -> None:
        self._mode_stack.rescue()

    def compose(self) -> ComposeResult:
        return self._painter.widgets()

    def on_mount(self) -> None:
        controller = self.controller
        controller.notices.attach(self)
        self._scan_clock = self.set_interval(TICK_SECONDS, self._tick, pause=True)
        self._follow_settings()
        self.set_interval(LOOK_SECONDS, self._look_for_changes)
        self._painter.paint_foot(controller)  # it needs no layout, so the first paint can have it

    def on_ready(self) -> None:
        controller = self.controller
        controller.neural.start()
        controller.get_voice_ready()
        self.set_timer(PREPARE_SECONDS, controller.session.workspace.prepare)

    async def on_event(self, event: events.Event) -> None:
        # Input is taken here, in one queue: through bindings and focus it loses its order.
        if self.controller.has_quit or not self._take_input(event):
            await super().on_event(event)
        elif self.has_messages_waiting:
            self._draw_soon()
        else:
            self._draw()

    def on_canvas_clicked(self, message: Canvas.Clicked) -> None:
        if isinstance(message.action, Pick):
            message.action(message.cell)
        else:
            self.controller.perform(message.action)
        self._draw_soon()

    def on_canvas_hovered(self, message: Canvas.Hovered) -> None:
        if switches := self.controller.switches:
            spot = message.action.spot if isinstance(message.action, Pick) else None
            switches.hover(spot, message.cell)
            self._draw_soon()

    def on_page_pointed(self, message: Page.Pointed) -> None:
        if self.controller.point_at(message.x, message.y, drags=message.drags):
            self._draw_soon()

    def on_page_scrolled(self, message: Page.Scrolled) -> None:
        controller = self.controller
        if dialog := controller.notices.dialog:
            dialog.press("pageup" if message.rows < 0 else "pagedown", None)
        else:
            controller.document.viewport.scroll(message.rows)
        self._draw_soon()

    def on_resize(self) -> None:
        # A page that is hidden, as behind a sign, reports no resize of its own. The very first
        # draw is still left to the page, since it needs the page's size.
        if self._has_drawn:
            self._draw_soon()

    def on_page_resized(self) -> None:
        self._draw()

    def _take_input(self, event: events.Event) -> bool:
        """Handle a key, a paste, or a mouse button that is a switch. Says whether it was one."""
        controller = self.controller
        if isinstance(event, events.MouseDown):
            return controller.press_button(f"mouse{event.button}", event.time)
        if isinstance(event, events.Paste):
            controller.paste(event.text)
        elif not isinstance(event, events.Key):
            return False
        elif event.key == NOT_ESCAPE:
            controller.take_back_escape()
        else:
            controller.press(event.key, _printed_by(event), event.time)
        return True

    def _follow_settings(self) -> None:
        controller = self.controller
        self._followed = controller.settings
        self._painter.use_palette(palette(self._theme))
        self._painter.place_list(controller)
        (self._scan_clock.resume if controller.switches else self._scan_clock.pause)()

    def _tick(self) -> None:
        controller = self.controller
        if controller.switches and not controller.has_quit and controller.switches.tick():
            self._draw_soon()

    def _look_for_changes(self) -> None:
        if not self.controller.has_quit and self.controller.tick():
            self._draw_soon()

    def _step_after(self, seconds: float, steps: Steps, is_wanted: Callable[[], bool]) -> None:
        loop = asyncio.get_running_loop()
        loop.call_later(seconds, self.call_later, self._step, steps, is_wanted)

    def _step(self, steps: Steps, is_wanted: Callable[[], bool]) -> None:
        if is_wanted() and (is_waiting := next(steps, None)) is not None:
            self._step_after(WAITING_SECONDS if is_waiting else 0, steps, is_wanted)

    def _run_and_draw(self, action: Callable[[], object]) -> None:
        action()
        self._draw_soon()

    def _draw_soon(self) -> None:
        """Draw once the keys already waiting have been handled."""
        if not self._is_draw_due:
            self._is_draw_due = True
            self.call_later(self._draw)

    def _draw(self) -> None:
        self._is_draw_due = False
        self._has_drawn = True
        if self.controller.has_quit:
            self.exit()
            return
        if self.controller.settings is not self._followed:
            self._follow_settings()
        self.controller.use_screen_language()
        focus = self._painter.paint(self.controller)
        self.controller.document.suggester.look_ahead()
        # The terminal's own cursor is what braille displays, magnifiers and IMEs follow.
        if focus is not None:
            self.cursor_position = focus
        self.repaint(self._painter.take_changes())


def _printed_by(event: events.Key) -> str | None:
    """The text that a key types. Unlike `is_printable`, this counts no-break spaces and joiners."""
    character = event.character
    is_control = not character or character < " " or "\x7f" <= character <= "\x9f"
    return None if is_control or "ctrl+" in event.key else character
