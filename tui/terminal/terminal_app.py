"""A Textual app that always ends when it is told to, and never before its text is safe."""

import os
import signal
import sys
import threading
from types import FrameType

from textual.app import App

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

    def rescue(self) -> None:
        """Put unsaved text on disk. This may be called from any thread."""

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
