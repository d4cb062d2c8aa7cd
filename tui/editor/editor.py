"""The editor's parts, and what a key does to them. It is synchronous, so keys keep their order."""

import re
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from core.policy import Level
from core.session import Session
from core.suggestion import Suggestion
from core.user.settings import Settings
from core.user.state import remember
from models.errors import ForewordError, describe
from tui.editor import menus
from tui.editor.actions import ACTIONS
from tui.editor.clipboard import Clipboard
from tui.editor.desk import Desk
from tui.editor.dialog import Dialog, Prompt
from tui.editor.files.text_file import TextFile
from tui.editor.keymap import Keymap
from tui.editor.neural_mode import NeuralMode
from tui.editor.opening import Opener
from tui.editor.prompter import Prompter
from tui.editor.saving import Saver
from tui.editor.search import Search
from tui.editor.text import movement
from tui.editor.text.buffer import Buffer
from tui.editor.voice import Voice

_NUMBER_BEGUN = re.compile(r"\d\S*\Z")


class Editor:
    def __init__(self, session: Session, file: TextFile, settings: Settings) -> None:
        self.session, self.settings = session, settings
        self.keymap = Keymap(ACTIONS, settings)
        self.prompter = prompter = Prompter()
        session.engine.your_words.report_to(prompter.tell)
        self.desk = Desk(session, settings, file, prompter.tell)
        self.saver = Saver(self.desk, prompter)
        self.opener = Opener(self.desk, prompter, self.saver)
        self.clipboard = Clipboard(prompter.tell)
        self.neural = NeuralMode(session, prompter)
        self.shows_scores = self.selecting = self.has_quit = False
        self._search = Search(lambda: self.buffer, prompter, lambda: session.policy.private)
        self._voice = Voice(session, settings, prompter.tell)
        self._handlers = self._action_handlers()
        self._last_key = ("", 0.0)
        self._before_escape: Dialog | None = None
        self.opener.offer_recovery()

    @property
    def buffer(self) -> Buffer:
        return self.desk.buffer

    @property
    def suggestions(self) -> list[Suggestion]:
        return self.desk.suggester.listed()

    def press(self, key: str, character: str | None, when: float | None = None) -> None:
        """Handle one key; `character` is what it prints, if anything."""
        when, dialog = time.monotonic() if when is None else when, self.prompter.dialog
        (last, last_when), self._last_key = self._last_key, (key, when)
        if key == last and 0 <= 1000 * (when - last_when) < self.settings.ignore_repeats_ms:
            return
        if key == "escape":
            self._before_escape = dialog
        if dialog is None:
            self.perform(partial(self._edit, key, character))
        elif chosen := dialog.press(key, character):
            self.perform(chosen)

    def key_for_dialog(self, key: str) -> Callable[[], object]:
        """An action that presses a key in the dialog which is open now, for a click."""
        dialog = self.prompter.dialog

        def press() -> None:
            self.prompter.dialog = dialog
            if dialog:
                dialog.press(key, None)

        return press

    def take_back_escape(self) -> None:
        """The last Esc has turned out to be the first byte of another key."""
        self.prompter.dialog = self._before_escape

    def paste(self, text: str) -> None:
        if self.prompter.dialog:
            self.prompter.dialog.paste(text)
        else:
            self.perform(partial(self.desk.composer.insert, text))

    def perform(self, action: Callable[[], object]) -> None:
        """Close any dialog and run an action. A failure is a message, never the end."""
        self.prompter.clear()
        try:
            action()
        except (ForewordError, OSError) as error:
            self.prompter.tell(describe(error))
        if not self.has_quit and self.desk.notice_change():
            self.selecting, file = False, self.desk.file
            if character := file.unencodable(self.buffer.last_inserted):
                label = file.encoding_label
                self.prompter.tell(f"{label} cannot hold “{character}”: saving will offer UTF-8")

    def handler(self, action: str) -> Callable[[], object]:
        return self._handlers[action]

    def close(self) -> str:
        """Call this however the program ends. Says what became of any unsaved text."""
        fate = "" if self.has_quit else self.desk.abandon()
        self.session.engine.your_words.finish()
        self.desk.proofer.stop()
        self.neural.close()
        return fate

    def _action_handlers(self) -> dict[str, Callable[[], object]]:
        desk, ask, session = self.desk, self.prompter.ask, self.session
        return {
            "accept": partial(self._pick, 0),
            **{f"pick_{n + 1}": partial(self._pick, n) for n in range(5)},
            "phrase": self._take_phrase,
            "endings": lambda: desk.suggester.list_endings(),
            "reflow": lambda: desk.composer.reflow(),
            "why": lambda: ask(menus.word_to_explain(session, desk.suggester.offer(), ask)),
            "undo": lambda: self.buffer.undo(),
            "redo": lambda: self.buffer.redo(),
            "delete_word": lambda: desk.composer.delete_word(),
            "speak": lambda: self._voice.speak(self.buffer),
            "read_list": lambda: self._voice.read_list(self.suggestions),
            "last_doubt": self._go_to_doubt,
            "come_back": lambda: desk.proofer.come_back(),
            "save": self.saver.save,
            "save_as": self.saver.save_as,
            "open": self.opener.open,
            "new": self.opener.new,
            "recover": self.opener.choose_rescue,
            "find": self._search.find,
            "find_next": self._search.find_next,
            "replace": self._search.replace,
            "go_to_line": self._search.go_to_line,
            "select": self._toggle_selecting,
            "select_all": lambda: self.buffer.select(0, len(self.buffer.text)),
            "cut": lambda: self.clipboard.cut(self.buffer),
            "copy": self._copy,
            "paste": lambda: desk.composer.insert(*self.clipboard.take()),
            "word_left": partial(self._move, "ctrl+left"),
            "word_right": partial(self._move, "ctrl+right"),
            "top": partial(self._move, "ctrl+home"),
            "bottom": partial(self._move, "ctrl+end"),
            "type_tab": lambda: desk.composer.type("\t"),
            "type_number": lambda: ask(Prompt("Type a number", desk.composer.insert)),
            "scores": self._toggle_scores,
            "safe_mode": self._toggle_safe_mode,
            "private": lambda: self._wish(private=not session.policy.private),
            "block": lambda: ask(menus.word_to_block(self.suggestions, self._block)),
            "add_word": lambda: ask(menus.word_to_add(self.buffer, self._add)),
            "neural": self.neural.act,
            "style": lambda: ask(menus.styles(session.styles, lambda s: self._wish(style=s))),
            "help": lambda: ask(menus.help_page(self.keymap)),
            "quit": partial(self.saver.leave, self._quit),
            "menu": lambda: ask(menus.main_menu(self.keymap, self.suggestions, self.handler)),
        }

    def _edit(self, key: str, character: str | None) -> None:
        action, composer = self.keymap.action(key, character), self.desk.composer
        if action and not (key.isdigit() and self._is_in_number()):
            self._handlers[action]()
        elif character:
            composer.type(character)
            self._voice.echo(self.buffer)
        elif key == "enter":
            composer.break_line()
            self._voice.echo(self.buffer)
        elif key == "left" and (loose := self.buffer.caret.loose) and not loose.typed:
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
        if phrase := self.desk.suggester.phrase():
            self._take(phrase)

    def _take(self, suggestion: Suggestion) -> None:
        self.session.note_taken(self.desk.suggester.offer(), suggestion)
        self.desk.composer.take(suggestion)
        self._voice.echo(self.buffer)

    def _go_to_doubt(self) -> None:
        self.desk.proofer.go_back()
        again, back, add = map(self.keymap.reach, ("last_doubt", "come_back", "add_word"))
        self.prompter.tell(f"Take a word. {again} passes it; {back} returns; {add} adds it")

    def _move(self, key: str) -> None:
        movement.move(self.desk.viewport, key, select=self.selecting)

    def _wish(self, **changes: Any) -> None:
        self.session.policy = replace(self.session.policy, **changes)

    def _toggle_selecting(self) -> None:
        self.selecting = not self.selecting
        self.buffer.move(self.buffer.cursor)
        self.prompter.tell("Move to select, then cut or copy" * self.selecting)

    def _toggle_scores(self) -> None:
        self.shows_scores = not self.shows_scores

    def _toggle_safe_mode(self) -> None:
        is_on = self.session.policy.level != Level.SAFE
        self._wish(level=self.settings.level(is_on))
        remember(safe_mode=is_on)

    def _copy(self) -> None:
        self.prompter.tell("Copied")
        self.clipboard.copy(self.buffer)
        self.selecting = False

    def _block(self, word: str) -> None:
        self.session.block(word)
        self.desk.suggester.refresh()
        self.prompter.tell("Blocked. `foreword words unblock` takes that back")

    def _add(self, word: str) -> None:
        self.session.add(word.strip())
        self.desk.suggester.refresh()
        self.desk.proofer.refresh()
        self.prompter.tell(f"Added {word.strip()}")

    def _quit(self) -> None:
        self.desk.drop_rescue_copy()
        self.has_quit = True
