"""The system clipboard, with a private one for where there is none or it does not answer."""

import threading
from concurrent.futures import Future, wait

from models.errors import ForewordError
from models.text.decoding import BAD_BYTES
from tui.screen.notices import Notices
from tui.screen.text.buffer import Buffer

PATIENCE_SECONDS = 1.5  # for a paste; WSL's starts PowerShell


class Clipboard:
    """Copies to and pastes from the system, which cannot hold up a key for long."""

    def __init__(self, notices: Notices) -> None:
        self._notices = notices
        self._text = ""
        self._shared = ""  # the same, but that only ours can hold a file's bad bytes
        self._cut_origins: bytes | None = None
        self._call: Future[str | None] | None = None
        self._is_stuck = False  # the last call to the system has not returned
        self._is_behind = False  # the system lacks what was last copied

    def copy(self, buffer: Buffer) -> None:
        """Copy the selection."""
        if not buffer.selected_text:
            raise ForewordError("Nothing is selected")
        self._text = buffer.selected_text
        self._cut_origins = None
        self._shared = BAD_BYTES.sub("\ufffd", self._text)
        self._notices.copy_to_terminal(self._shared)
        self._is_behind = not self._settle()
        if not self._is_behind:
            self._start("copy", self._shared)
            threading.Thread(target=self._settle, daemon=True).start()

    def cut(self, buffer: Buffer) -> None:
        """Copy the selection, and delete it."""
        self.copy(buffer)
        start, end = buffer.selection
        self._cut_origins = bytes(buffer.origins[start:end])
        buffer.replace(start, end, "")

    def take(self) -> tuple[str, bytes | None]:
        """The text to paste; and its origins, if it was cut here and so is only being moved."""
        text = None
        if self._settle() and not self._is_behind:
            call = self._start("paste")
            text = call.result() if self._settle() else None
        if text and text != self._shared:
            return text, None
        origins = self._cut_origins
        self._cut_origins = None
        return self._text, origins

    def _settle(self) -> bool:
        """Wait for the last call to the system, but only once. Says whether it has ended."""
        if self._call:
            wait([self._call], 0 if self._is_stuck else PATIENCE_SECONDS)
        self._is_stuck = bool(self._call and not self._call.done())
        if self._is_stuck:
            self._notices.tell("The system clipboard does not answer, so Foreword's own is used")
        return not self._is_stuck

    def _start(self, name: str, *arguments: str) -> Future[str | None]:
        call = self._call = Future[str | None]()

        def run() -> None:
            import pyperclip  # slow to import

            text = None
            try:
                text = getattr(pyperclip, name)(*arguments)
            except pyperclip.PyperclipException:  # there is none
                pass
            except Exception as error:  # under WSL it raises just that
                if name == "copy":
                    self._is_behind = True
                problem = f"The system clipboard failed, so Foreword's own is used: {error}"
                self._notices.tell(problem)
            call.set_result(text)

        threading.Thread(target=run, daemon=True).start()  # a pool would wait for it at exit
        return call
