"""What the editor has to say: a message, and perhaps a question or a sign."""

import time
from collections.abc import Callable

from tui.screen.dialog import Dialog, Sign

TYPING_SECONDS = 5.0  # since the last edit, within which another key is likely on its way
SIGN_SECONDS = 4.0  # for which such keys do not take a sign away


class Notices:
    def __init__(self) -> None:
        self.dialog: Dialog | None = None
        self.message = ""
        self.typed_at = -TYPING_SECONDS  # when a text that is still unfinished was last edited
        self.unshown: list[str] = []  # messages that failed, and whose sign is yet to be put up
        self.parting: list[str] = []  # to be printed once the screen has gone
        self.redraw: Callable[[], object] = lambda: None
        self.ring: Callable[[], object] = lambda: None  # the terminal's bell
        # Has the thread that handles keys run something. Any thread may call it.
        self.later: Callable[[Callable[[], object]], object] = lambda action: action()

    def ask(self, dialog: Dialog) -> None:
        self.dialog = dialog

    def tell(self, message: str) -> None:
        """Put a message on the bottom line. Any thread may."""
        self.message = message
        self.redraw()

    def show_sign(self, text: str, reason: str) -> None:
        """Show a text that was not heard, below any others, and ring the bell. Any thread may."""

        def show() -> None:
            now, old = time.monotonic(), self.dialog
            is_typing = now - self.typed_at < TYPING_SECONDS
            sign = Sign(reason, texts=[text], covered=old)
            sign.held_until = now + SIGN_SECONDS if is_typing else 0
            if isinstance(old, Sign):
                sign.covered = old.covered
                sign.texts = [*old.texts, text] if old.title else [text]
            self.dialog = sign
            self.unshown.remove(text)
            self.ring()

        self.unshown.append(text)
        self.later(show)

    def clear(self) -> None:
        self.dialog, self.message = None, ""
