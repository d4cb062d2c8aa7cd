"""A Textual app that always ends when it is told to, and never before its text is safe."""

import os
import signal
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from types import FrameType

from textual.app import App
from textual.geometry import Region
from textual.screen import UPDATE_PERIOD
from textual.widget import Widget

from core.user.system import ENDING_SIGNALS

if sys.platform == "win32":
    from tui.terminal.windows_driver import ConsoleDriver as TerminalDriver
else:
    from tui.terminal.posix_driver import PosixDriver as TerminalDriver

GRACE_SECONDS = 4.0  # for an orderly end, after which the process just stops


class TerminalApp(App[None], inherit_bindings=False):
    """Ends on a signal or when the terminal goes, after `rescue` has been called."""

    ENABLE_COMMAND_PALETTE = False

    def __init__(self) -> None:
        super().__init__(TerminalDriver, ansi_color=True)
        self._ending_status: int | None = None
        self._changed_at = 0.0  # when `repaint` last had something to paint

    def rescue(self) -> None:
        """Put unsaved text on disk. This may be called from any thread."""

    @property
    def has_messages_waiting(self) -> bool:
        """Whether a key or any other message is in the app's queue, or the app is closing."""
        return self._closing or self._pending_message is not None or self.message_queue_size > 0

    def repaint(self, changes: Mapping[Widget, Sequence[Region]]) -> None:
        """Send the changed regions of some widgets to the terminal.

        Textual's cache of rows is not cleared, so each widget must override `render_lines`.

        The paint is made at once, whereas `refresh` would go through two queues and a timer. It is
        left to that timer in two cases: when the widgets must first be laid out again, and when
        changes come faster than Textual's frames, as they do from a mouse wheel.
        """
        screen, now = self.screen, time.monotonic()
        changed = [widget for widget, regions in changes.items() if regions and widget.display]
        if not changed:
            return
        for widget in changed:
            widget._repaint_regions.update(changes[widget])
        screen._dirty_widgets.update(changed)
        is_crowded = now - self._changed_at < UPDATE_PERIOD
        self._changed_at = now
        if is_crowded or any(each._layout_required for each in (screen, *changes)):
            screen.check_idle()
        else:
            screen._on_timer_update()

    def on_mount(self) -> None:
        if not self.is_headless:
            for number in ENDING_SIGNALS:  # not through the event loop, which may be what is stuck
                signal.signal(number, self._end)

    def on_input_ended(self) -> None:
        self._end(ENDING_SIGNALS[0], None)
        self.rescue()
        self.exit(return_code=self._ending_status or 0)

    def _end(self, number: int, _frame: FrameType | None) -> None:
        if self._ending_status is None:
            self._ending_status = 128 + number
            if isinstance(self._driver, TerminalDriver):
                self._driver.end_input()
            timer = threading.Timer(GRACE_SECONDS, self._stop)
            timer.daemon = True
            timer.start()

    def _stop(self) -> None:
        try:
            self.rescue()
        finally:
            os._exit(self._ending_status or 0)
