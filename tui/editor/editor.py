"""The editor's state, and what a key does to it. It is synchronous, so keys keep their order."""

from collections.abc import Callable

from core.context import WINDOW, Context, context_at
from core.predictor import Predictor
from core.suggestion import Suggestion
from core.user.state import remember
from models.errors import ForewordError, describe
from tui.editor import movement
from tui.editor.actions import ACTIONS
from tui.editor.dialog import Dialog
from tui.editor.files.text_file import TextFile
from tui.editor.keymap import Keymap
from tui.editor.text.buffer import Buffer
from tui.editor.text.composer import Composer
from tui.editor.text.viewport import Viewport

LIST_LENGTH = 5
TEXT_AFTER = 100  # characters after the cursor that the predictor is shown


class Editor:
    def __init__(self, predictor: Predictor, file: TextFile) -> None:
        self.predictor = predictor
        self.keymap = Keymap(ACTIONS)
        self.dialog: Dialog | None = None
        self.message = ""
        self.shows_scores = False
        self.has_quit = False
        self.load(file)

    def load(self, file: TextFile) -> None:
        self.file = file
        self.buffer: Buffer = Buffer(file.saved_text)
        self.composer = Composer(self.buffer)
        self.viewport = Viewport(self.buffer)
        self._listed: tuple[object, list[Suggestion]] = (None, [])

    @property
    def modified(self) -> bool:
        return self.buffer.text != self.file.saved_text

    @property
    def context(self) -> Context:
        text, cursor = self.buffer.text, self.buffer.cursor
        before = text[max(cursor - WINDOW - 100, 0) : cursor] + " " * self.buffer.caret.space_owed
        return context_at(before, text[cursor : cursor + TEXT_AFTER])

    @property
    def suggestions(self) -> list[Suggestion]:
        state = (self.buffer.version, self.buffer.caret, self.predictor.selector.safe)
        if state != self._listed[0]:
            length = 0 if self.buffer.selected_text else LIST_LENGTH
            self._listed = (state, self.predictor.suggest(self.context, length))
        return self._listed[1]

    def press(self, key: str, character: str | None) -> None:
        """Handle one key; `character` is what it prints, if anything."""
        if key == "ctrl+j":  # Enter, as some terminals send it
            key = "enter"
        if self.dialog is None:
            self.perform(lambda: self._edit(key, character))
        elif chosen := self.dialog.press(key, character):
            self.perform(chosen)

    def paste(self, text: str) -> None:
        if self.dialog:
            self.dialog.paste(text)
        else:
            self.composer.insert(text)

    def perform(self, action: Callable[[], object]) -> None:
        """Close any dialog and run an action. A failure is a message, never the end."""
        self.dialog, self.message = None, ""
        try:
            action()
        except (ForewordError, OSError) as error:
            self.message = describe(error)

    def pick(self, index: int) -> None:
        if index < len(self.suggestions):
            self.composer.accept(self.suggestions[index])

    def toggle_scores(self) -> None:
        self.shows_scores = not self.shows_scores

    def toggle_safe_mode(self) -> None:
        selector = self.predictor.selector
        selector.safe = not selector.safe
        remember("safe_mode", selector.safe)

    def quit(self) -> None:
        self.has_quit = True

    def _edit(self, key: str, character: str | None) -> None:
        if action := self.keymap.action(key):
            action.run(self)
        elif character:
            self.composer.type(character)
        elif key == "enter":
            self.composer.insert("\n")
        elif key == "backspace":
            self.composer.backspace()
        elif key == "delete":
            self.composer.delete()
        else:
            movement.move(self.viewport, key)
