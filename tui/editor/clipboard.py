"""The system clipboard, with a private one for where there is none."""

from collections.abc import Callable
from contextlib import suppress

from models.errors import ForewordError
from tui.editor.text.buffer import Buffer


class Clipboard:
    def __init__(self) -> None:
        self._text = ""
        self.tell_terminal: Callable[[str], None] = lambda _: None  # OSC 52, which crosses SSH

    def copy(self, buffer: Buffer) -> None:
        import pyperclip  # slow to import

        if not buffer.selected_text:
            raise ForewordError("Nothing is selected")
        self._text = buffer.selected_text
        self.tell_terminal(self._text)
        with suppress(pyperclip.PyperclipException, OSError):
            pyperclip.copy(self._text)

    def cut(self, buffer: Buffer) -> None:
        self.copy(buffer)
        buffer.replace(*buffer.selection, "")

    def text(self) -> str:
        import pyperclip

        with suppress(pyperclip.PyperclipException, OSError, UnicodeError):
            return pyperclip.paste() or self._text
        return self._text
