"""What the program has to say: a message, and perhaps a question or a sign."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

from core.prediction.lookahead import Steps
from tui.screen.dialog import Dialog, Sign

TYPING_SECONDS = 5.0  # since the last edit, within which another key is likely on its way
SIGN_SECONDS = 4.0  # for which such keys do not take a sign away


class Display(Protocol):
    """Where notices are shown."""

    def redraw(self) -> None:
        """Paint again soon. Any thread may call it."""

    def run_later(self, action: Callable[[], object]) -> None:
        """Have the thread that handles keys run something. Any thread may call it."""

    def run_in_steps(self, steps: Steps, is_wanted: Callable[[], bool]) -> None:
        """Do some work a step at a time, while no key is waiting and it is still wanted."""

    def bell(self) -> None:
        """Ring the terminal's bell."""

    def copy_to_clipboard(self, text: str) -> None:
        """Give a text to the terminal's clipboard, by OSC 52, which crosses SSH."""


class Notices:
    """Holds the message and the open dialog, and is the only way to the display."""

    def __init__(self) -> None:
        self.dialog: Dialog | None = None
        self.message = ""
        self.unshown: list[str] = []  # messages that failed, and whose sign is yet to be put up
        self.parting: list[str] = []  # to be printed once the screen has gone
        self._typed_at = -TYPING_SECONDS  # when a text that is still unfinished was last edited
        self._display: Display | None = None
        self._is_display_gone = False

    def attach(self, display: Display) -> None:
        """Show notices on a display from now on."""
        self._display = display

    def detach(self) -> None:
        """Let go of the display. A message that fails from now on stays in `unshown`."""
        self._is_display_gone = True
        self._display = None

    def redraw(self) -> None:
        """Have the screen painted again. Any thread may."""
        if display := self._display:
            display.redraw()

    def later(self, action: Callable[[], object]) -> None:
        """Run something between keys, or at once if there is no display yet. Any thread may."""
        if display := self._display:
            display.run_later(action)
        elif not self._is_display_gone:
            action()

    def in_idle_time(self, steps: Steps, is_wanted: Callable[[], bool]) -> None:
        """Do some work between keys; or with no display, at once and as far as it need not wait."""
        if display := self._display:
            display.run_in_steps(steps, is_wanted)
        else:
            for is_waiting in steps:
                if is_waiting:
                    break

    def copy_to_terminal(self, text: str) -> None:
        """Give a text to the terminal's own clipboard."""
        if self._display:
            self._display.copy_to_clipboard(text)

    def ring(self) -> None:
        """Ring the terminal's bell."""
        if self._display:
            self._display.bell()

    def ask(self, dialog: Dialog | None) -> None:
        """Open a dialog in place of any other. None only closes the other."""
        self.dialog = dialog

    def tell(self, message: str) -> None:
        """Put a message on the bottom line. Any thread may."""
        self.message = message
        self.redraw()

    def tell_at_exit(self, message: str) -> None:
        """Have a message printed once the screen has gone."""
        self.parting.append(message)

    def clear(self) -> None:
        """Close the dialog, and take the message away."""
        self.dialog = None
        self.message = ""

    def note_typing(self) -> None:
        """Expect more keys, which must not take a new sign down unread."""
        self._typed_at = time.monotonic()

    def note_typing_ended(self) -> None:
        """Expect no more keys, so that the next one may take a sign down."""
        self._typed_at = -TYPING_SECONDS

    def show_sign(self, text: str, reason: str) -> None:
        """Show a text that was not heard, below any others, and ring the bell. Any thread may."""
        self.unshown.append(text)
        self.later(lambda: self._put_up_sign(text, reason))

    def lift_sign(self, sign: Sign) -> None:
        """Take a sign down, and go back to the question that it covered."""
        self.dialog = sign.covered
        self.message = ""

    def put_sign_back(self, sign: Sign) -> None:
        """Cover the open question with a sign that was lifted, unless a newer one is up."""
        if not isinstance(self.dialog, Sign):
            self.dialog = replace(sign, covered=self.dialog)

    def _put_up_sign(self, text: str, reason: str) -> None:
        now = time.monotonic()
        held_until = now + SIGN_SECONDS if now - self._typed_at < TYPING_SECONDS else 0
        covered, texts = self.dialog, [text]
        if isinstance(covered, Sign):
            if covered.title:  # it is of failed speech too, and not one that the user put up
                texts = [*covered.texts, text]
            covered = covered.covered
        self.dialog = Sign(reason, texts=texts, covered=covered, held_until=held_until)
        self.unshown.remove(text)
        self.ring()
