"""Textual's driver for the Windows console, with the cursor shown and shortcuts in any layout."""

from textual.drivers import win32
from textual.drivers.windows_driver import WindowsDriver

from tui.terminal.cursor import BAR_CURSOR, USUAL_CURSOR, with_cursor
from tui.terminal.kitty import KittyParser, with_our_flags
from tui.terminal.parser import InputEnded


class ConsoleDriver(WindowsDriver):
    """Reads and writes the Windows console."""

    def end_input(self) -> None:
        """Send `InputEnded` at once, since a closed console allows only a few seconds."""
        self.send_message(InputEnded())

    def start_application_mode(self) -> None:
        vars(win32)["XTermParser"] = KittyParser
        super().start_application_mode()
        self.write(BAR_CURSOR)

    def stop_application_mode(self) -> None:
        self.write(USUAL_CURSOR)
        super().stop_application_mode()

    def write(self, data: str) -> None:
        super().write(with_cursor(with_our_flags(data)))
