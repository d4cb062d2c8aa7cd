"""What the editor has to say: a message, and perhaps a question."""

from collections.abc import Callable

from tui.editor.dialog import Dialog


class Prompter:
    def __init__(self) -> None:
        self.dialog: Dialog | None = None
        self.message = ""
        self.redraw: Callable[[], object] = lambda: None
        self.ring: Callable[[], object] = lambda: None  # the terminal's bell
        # Has the thread that handles keys run something. Any thread may call it.
        self.later: Callable[[Callable[[], object]], object] = lambda action: action()

    def ask(self, dialog: Dialog) -> None:
        self.dialog = dialog

    def tell(self, message: str) -> None:
        """Any thread may."""
        self.message = message
        self.redraw()

    def clear(self) -> None:
        self.dialog, self.message = None, ""
