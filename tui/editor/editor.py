"""The editor's state, and what a key does to it. It is synchronous, so keys keep their order."""

import re
import time
from collections.abc import Callable
from pathlib import Path

from core.learning.store import checked_entry
from core.predictor import Predictor
from core.selection.safe_mode import Level
from core.suggestion import Suggestion
from core.user.settings import Settings
from core.user.state import remember
from models.errors import ForewordError, describe
from tui.editor import movement
from tui.editor.actions import ACTIONS
from tui.editor.clipboard import Clipboard
from tui.editor.dialog import Dialog
from tui.editor.files.opening import offer_recovery
from tui.editor.files.recovery import Rescue, Rescuer
from tui.editor.files.text_file import TextFile
from tui.editor.keymap import Keymap
from tui.editor.learner import Learner
from tui.editor.neural_mode import NeuralMode
from tui.editor.speech import Speaker
from tui.editor.suggester import Suggester
from tui.editor.text.buffer import Buffer
from tui.editor.text.composer import Composer
from tui.editor.text.sentences import sentence_at
from tui.editor.text.viewport import Viewport

_NUMBER_BEGUN = re.compile(r"\d\S*\Z")


class Editor:
    def __init__(
        self, predictor: Predictor, file: TextFile, settings: Settings, *, private: bool = False
    ) -> None:
        self.predictor = predictor
        self.settings = settings
        self.keymap = Keymap(ACTIONS, settings)
        self.clipboard: Clipboard = Clipboard(self.tell)
        self.redraw: Callable[[], object] = lambda: None  # may be called from any thread
        self.dialog: Dialog | None = None
        self.message = self.sought = ""
        self.shows_scores = self.selecting = self.has_quit = False
        self._speaker = Speaker(settings.speech_command, self.tell)
        self.learner: Learner = Learner(predictor, self.tell, private)
        self.neural: NeuralMode = NeuralMode(predictor)
        self._last_key = ("", 0.0)
        self._before_escape: Dialog | None = None
        self._start_on(file)

    def load(self, file: TextFile) -> None:
        """Leave this document, which has been saved or discarded, for another."""
        self._drop_rescue_copy()
        self._start_on(file)

    def _start_on(self, file: TextFile) -> None:
        self.file, self.message = file, file.remark or self.message
        self.buffer: Buffer = Buffer(file.saved_text)
        self.learner.open(self.buffer, file.path)
        self.composer: Composer = Composer(self.buffer, self.settings.automatic_space)
        self.composer.is_private = self.learner.paused
        self.viewport: Viewport = Viewport(self.buffer)
        self.suggester: Suggester = Suggester(self.predictor, self.buffer, self.settings)
        self.suggester.collect = self.neural.collect
        self.rescuer = Rescuer(file.path, self.tell)
        self._rescued_version = 0
        if self.rescuer.is_claimed:
            offer_recovery(self)

    @property
    def modified(self) -> bool:
        return self.buffer.text != self.file.saved_text

    @property
    def suggestions(self) -> list[Suggestion]:
        return self.suggester.listed()

    def press(self, key: str, character: str | None, when: float | None = None) -> None:
        """Handle one key; `character` is what it prints, if anything."""
        when = time.monotonic() if when is None else when
        (last, last_when), self._last_key = self._last_key, (key, when)
        if key == last and 0 <= 1000 * (when - last_when) < self.settings.ignore_repeats_ms:
            return
        if key == "escape":
            self._before_escape = self.dialog
        if self.dialog is None:
            self.perform(lambda: self._edit(key, character))
        elif chosen := self.dialog.press(key, character):
            self.perform(chosen)

    def take_back_escape(self) -> None:
        """The last Esc has turned out to be the first byte of another key."""
        self.dialog = self._before_escape

    def paste(self, text: str) -> None:
        text = text.replace("\0", "")
        if self.dialog:
            self.dialog.paste(text)
        else:
            self.perform(lambda: self.composer.insert(text))

    def paste_clipboard(self) -> None:
        text, origins = self.clipboard.take()
        self.composer.insert(text.replace("\0", ""), origins)

    def perform(self, action: Callable[[], object]) -> None:
        """Close any dialog and run an action. A failure is a message, never the end."""
        self.dialog, self.message = None, ""
        try:
            action()
        except (ForewordError, OSError) as error:
            self.message = describe(error)
        if self.buffer.version != self._rescued_version and not self.has_quit:
            self.selecting = False
            self.keep_rescue_copy()
            if character := self.file.unencodable(self.buffer.last_inserted):
                label = self.file.encoding_label
                self.message = f"{label} cannot hold “{character}”: saving will offer UTF-8"

    def tell(self, message: str) -> None:
        self.message = message
        self.redraw()

    def pick(self, index: int) -> None:
        if index < len(self.suggestions):
            self.composer.accept(self.suggestions[index])

    def take_phrase(self) -> None:
        if phrase := self.suggester.phrase():
            self.composer.accept(phrase)

    def move(self, key: str) -> None:
        movement.move(self.viewport, key, select=self.selecting)

    def toggle_selecting(self) -> None:
        self.selecting = not self.selecting
        self.buffer.move(self.buffer.cursor)
        self.message = "Move to select, then cut or copy" * self.selecting

    def copy(self) -> None:
        self.message = "Copied"
        self.clipboard.copy(self.buffer)
        self.selecting = False

    def speak(self) -> None:
        buffer = self.buffer
        span = buffer.selection if buffer.selected_text else sentence_at(buffer.text, buffer.cursor)
        text = buffer.text[slice(*span)]
        if not text.strip():
            raise ForewordError("There is nothing to speak")
        self.message = f"Speaking: {' '.join(text[:200].split())}"
        self._speaker.speak(text)
        self.learner.spoke(buffer, *span)

    def toggle_scores(self) -> None:
        self.shows_scores = not self.shows_scores

    def toggle_safe_mode(self) -> None:
        selector = self.predictor.selector
        is_on = selector.level != Level.SAFE
        selector.level = self.settings.level(is_on)
        self.suggester.refresh()
        remember("safe_mode", is_on)

    def toggle_private(self) -> None:
        self.composer.is_private = self.learner.paused = not self.learner.paused

    def toggle_neural(self) -> None:
        self.neural.toggle()
        self.suggester.refresh()

    def block(self, word: str) -> None:
        self.learner.block(word)
        self.suggester.refresh()
        self.message = "Blocked. `foreword words unblock` takes that back"

    def add_word(self, word: str) -> None:
        self.learner.add(checked_entry(word.strip()))
        self.suggester.refresh()
        self.message = f"Added {word.strip()}"

    def write(self, path: Path) -> None:
        """Save, with no questions asked."""
        self.file.save(self.buffer.text, path, self.rescue_now)
        self._drop_rescue_copy()
        self.rescuer = Rescuer(path, self.tell)
        self.message = f"Saved {path}"
        self.learner.saved(self.buffer, path)

    def keep_rescue_copy(self) -> None:
        file, buffer = self.file, self.buffer
        path = str(file.path.absolute()) if file.path else None
        rescue = Rescue(buffer.text, buffer.cursor, path, file.encoding, file.has_bom, file.digest)
        self.rescuer.keep(rescue if self.modified else None)
        self._rescued_version = buffer.version

    def rescue_now(self) -> bool:
        """Have the rescue copy hold the text as it stands, and say whether it does."""
        self.keep_rescue_copy()
        return self.rescuer.flush()

    def quit(self) -> None:
        self._drop_rescue_copy()
        self.has_quit = True

    def close(self) -> str:
        """Call this however the program ends. Says what became of any unsaved text."""
        fate = ""
        if not self.has_quit:
            self.keep_rescue_copy()
            is_kept = self.rescuer.close()
            if self.modified and is_kept:
                fate = "your unsaved text is kept; start again to restore it"
            elif self.modified:
                fate = f"no rescue copy could be kept. Your unsaved text was:\n{self.buffer.text}"
        self.learner.finish()
        self.neural.close()
        return fate

    def _drop_rescue_copy(self) -> None:
        self.rescuer.keep(None)
        self.rescuer.close()

    def _edit(self, key: str, character: str | None) -> None:
        action = self.keymap.action(key, character)
        if action and not (key.isdigit() and self._is_in_number()):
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
            self.move(key)

    def _is_in_number(self) -> bool:
        text, (cursor, _, space_owed) = self.buffer.text, self.buffer.caret
        return not space_owed and bool(_NUMBER_BEGUN.search(text, max(cursor - 40, 0), cursor))
