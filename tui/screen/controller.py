"""What a key does, in the editor and in talk mode. It is synchronous, so keys keep their order."""

import re
import time
from collections.abc import Callable
from functools import partial

from core.policy import Level
from core.session import Session
from core.speech.queue import SpeechQueue
from core.suggestion import Suggestion
from core.switches.layout import Rows
from core.user.settings import Settings
from core.user.state import remember
from models.errors import ForewordError, describe
from tui.screen import menus
from tui.screen.clipboard import Clipboard
from tui.screen.dialog import Dialog, Menu, Prompt, Sign
from tui.screen.keymap import Keymap
from tui.screen.neural_mode import NeuralMode
from tui.screen.notices import Notices
from tui.screen.open_document import OpenDocument
from tui.screen.speaker import Speaker
from tui.screen.switching import Switches
from tui.screen.text import movement
from tui.screen.text.buffer import Buffer

_NUMBER_BEGUN = re.compile(r"\d\S*\Z")
DIALOG_KEYS = ("enter", "escape", "tab", "up", "down", "left", "right", "pageup", "pagedown")
Handlers = dict[str, Callable[[], object]]


class Controller:
    follows_language = True  # from paragraph to paragraph
    quit_is_final = True  # it ends the program

    def __init__(
        self,
        session: Session,
        settings: Settings,
        keymap: Keymap,
        document: OpenDocument,
        notices: Notices,
        speech: SpeechQueue,
    ) -> None:
        self.session, self.settings, self.keymap = session, settings, keymap
        self.document, self.notices = document, notices
        self.clipboard = Clipboard(notices.tell)
        self.neural = NeuralMode(session, notices)
        self.speaker = Speaker(speech, session, settings, notices)
        self.switches = Switches(self, settings) if settings.switches != "off" else None
        self.shows_scores = self.selecting = self.has_quit = False
        self.guest: Controller | None = None  # which has the screen for now
        self._handlers = self._action_handlers()
        self._last_key = ("", 0.0)
        self._before_escape: Dialog | None = None

    @property
    def buffer(self) -> Buffer:
        return self.document.buffer

    @property
    def suggestions(self) -> list[Suggestion]:
        return self.document.suggester.listed()

    def keyboard(self) -> Rows:
        """The on-screen keys, while no question is open."""
        raise NotImplementedError

    def press(self, key: str, character: str | None, when: float | None = None) -> None:
        """Handle one key; `character` is what it prints, if anything."""
        when = time.monotonic() if when is None else when
        if self.switches and self.switches.press(key, character, when):
            return
        (last, last_when), self._last_key = self._last_key, (key, when)
        if key == last and 0 <= 1000 * (when - last_when) < self.settings.ignore_repeats_ms:
            return
        if key == "escape":
            self._before_escape = self.notices.dialog
        action = self.keymap.action(key, character)
        self.enter(key, character, None if key.isdigit() and self._is_in_number() else action)

    def enter(self, key: str, character: str | None, action: str | None) -> None:
        """Give a key to the open question; or else run its action, or edit with it."""
        dialog = self.notices.dialog
        if isinstance(dialog, Sign):
            self._enter_past_sign(dialog, key, character, action)
        elif dialog is None:
            self.perform(self._handlers[action] if action else partial(self._edit, key, character))
        elif action and self._works_over(dialog, key, character, action):
            self.perform(self._handlers[action])
        elif chosen := dialog.press(key, character):
            self.perform(chosen)

    def tick(self) -> bool:
        """Notice what other programs have changed, and say whether anything has. Call it often."""
        return False

    def key_for_dialog(self, key: str) -> Callable[[], object]:
        """An action that presses a key in the dialog which is open now, for a click."""
        dialog = self.notices.dialog

        def press() -> None:
            self.notices.dialog = dialog
            if dialog:
                dialog.press(key, None)

        return press

    def take_back_escape(self) -> None:
        """The last Esc has turned out to be the first byte of another key."""
        self.notices.dialog = self._before_escape

    def paste(self, text: str) -> None:
        if self.notices.dialog:
            self.notices.dialog.paste(text)
        else:
            self.perform(partial(self.document.composer.insert, text))

    def perform(self, action: Callable[[], object]) -> None:
        """Close any dialog and run an action. A failure is a message, never the end."""
        self.notices.clear()
        try:
            action()
        except (ForewordError, OSError) as error:
            self.notices.tell(describe(error))
        if not self.has_quit and self.document.notice_change():
            self.selecting, file = False, self.document.file
            self.notices.typed_at = time.monotonic()
            if character := file.unencodable(self.buffer.last_inserted):
                label = file.encoding_label
                self.notices.tell(f"{label} cannot hold “{character}”: saving will offer UTF-8")

    def handler(self, action: str) -> Callable[[], object]:
        return self._handlers[action]

    def close(self) -> str:
        """End the work, however the program ends. Says what became of any unsaved text."""
        fate = "" if self.has_quit else self.document.abandon()
        if self.guest:
            self.guest.close()
        self.speaker.queue.stop_all()
        self.speaker.queue.wait()
        self.session.workspace.writes.wait()
        self.document.proofer.stop()
        self.neural.close()
        return fate

    def _enter_past_sign(
        self, sign: Sign, key: str, character: str | None, action: str | None
    ) -> None:
        """No key is lost to a sign, and no sign to a key that was already on its way."""
        is_held = time.monotonic() < sign.held_until and key != "escape"
        self.notices.dialog, self.notices.message = sign.covered, ""
        if is_held or key not in ("escape", "enter"):
            self.enter(key, character, action)
        if is_held and not isinstance(self.notices.dialog, Sign):
            sign.covered, self.notices.dialog = self.notices.dialog, sign

    def _works_over(self, dialog: Dialog, key: str, character: str | None, action: str) -> bool:
        """Whether a key runs its action though a question is open."""
        if character or key in DIALOG_KEYS:
            return False
        return isinstance(dialog, Menu) or action in ("stop", "quit")

    def _menu_entry(self, action: str) -> Callable[[], object]:
        if action == "quit" and self.switches and self.quit_is_final:
            return partial(self.notices.ask, menus.quit_question(self.handler(action)))
        return self.handler(action)

    def _action_handlers(self) -> Handlers:
        document, ask = self.document, self.notices.ask
        return {
            "accept": partial(self._pick, 0),
            **{f"pick_{n + 1}": partial(self._pick, n) for n in range(5)},
            "phrase": self._take_phrase,
            "endings": lambda: document.suggester.list_endings(),
            "read_list": lambda: self.speaker.read_list(self.suggestions),
            "stop": self.speaker.stop,
            "last_doubt": self._go_to_doubt,
            "come_back": lambda: document.proofer.come_back(),
            "block": lambda: ask(menus.word_to_block(self.suggestions, self._block)),
            "add_word": lambda: ask(menus.word_to_add(self.buffer, self._add)),
            "undo": lambda: self.buffer.undo(),
            "redo": lambda: self.buffer.redo(),
            "delete_word": lambda: document.composer.delete_word(),
            "paste": lambda: document.composer.insert(*self.clipboard.take()),
            "type_number": lambda: ask(Prompt("Type a number", document.composer.insert)),
            "safe_mode": self._toggle_safe_mode,
            "private": document.toggle_private,
            "language": self._choose_language,
            "neural": self.neural.act,
            "menu": lambda: ask(menus.main_menu(self.keymap, self.suggestions, self._menu_entry)),
        }

    def _edit(self, key: str, character: str | None) -> None:
        composer = self.document.composer
        if character:
            composer.type(character)
            self.speaker.echo(self.buffer)
        elif key == "enter":
            composer.break_line()
            self.speaker.echo(self.buffer)
        elif key == "left" and (pending := self.buffer.caret.pending) and not pending.typed:
            self._handlers["endings"]()  # back over the automatic space
        elif key == "backspace":
            composer.backspace()
        elif key == "delete":
            composer.delete()
        else:
            self._move(key)

    def _is_in_number(self) -> bool:
        text, cursor, space_owed, _ = self.buffer.place
        return not space_owed and bool(_NUMBER_BEGUN.search(text, max(cursor - 40, 0), cursor))

    def _pick(self, index: int) -> None:
        if index < len(self.suggestions):
            self._take(self.suggestions[index])

    def _take_phrase(self) -> None:
        if phrase := self.document.suggester.phrase():
            self._take(phrase)

    def _take(self, suggestion: Suggestion) -> None:
        self.session.note_taken(self.document.suggester.offer(), suggestion)
        self.document.composer.take(suggestion)
        self.speaker.echo(self.buffer)

    def _go_to_doubt(self) -> None:
        self.document.proofer.go_back()
        again, back, add = map(self.keymap.reach, ("last_doubt", "come_back", "add_word"))
        self.notices.tell(f"Take a word. {again} passes it; {back} returns; {add} adds it")

    def _move(self, key: str) -> None:
        movement.move(self.document.viewport, key, select=self.selecting)

    def _choose_language(self) -> None:
        codes = self.session.workspace.codes
        self.notices.ask(menus.languages(codes, self._use_language, self.follows_language))

    def _use_language(self, code: str | None) -> None:
        self.session.change_policy(language=code)
        self.document.proofer.refresh()

    def _toggle_safe_mode(self) -> None:
        is_on = self.session.policy.level != Level.SAFE
        self.session.change_policy(level=self.settings.level(is_on))
        remember(safe_mode=is_on)

    def _block(self, word: str) -> None:
        self.session.workspace.words(self.session.model.language.code).block(word)
        self.document.suggester.refresh()
        self.notices.tell("Blocked. `foreword words unblock` takes that back")

    def _add(self, word: str) -> None:
        model = self.session.model
        self.session.workspace.words(model.language.code).add(word.strip(), model.lexicon)
        self.document.suggester.refresh()
        self.document.proofer.refresh()
        self.notices.tell(f"Added {word.strip()}")
