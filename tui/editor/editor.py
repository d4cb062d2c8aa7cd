"""The editor: a writer with files, search, a clipboard and the score panel."""

from collections.abc import Callable
from functools import partial

from core.session import Session
from core.switches.layout import Key, Rows, writing_rows
from core.user.settings import Settings
from models.errors import ForewordError
from tui.editor.opening import Opener
from tui.editor.saving import Saver
from tui.editor.search import Search
from tui.screen import menus
from tui.screen.actions import GROUPS
from tui.screen.controller import Controller, Handlers
from tui.screen.files.text_file import TextFile
from tui.screen.keymap import Keymap
from tui.screen.notices import Notices
from tui.screen.open_document import OpenDocument
from tui.screen.speaker import open_speech_queue

KEYBOARD_ACTIONS = {
    "speak": "Speak",
    "save": "Save",
    "endings": "Endings",
    "last_doubt": "Spelling",
    "stop": "Stop",
}


class Editor(Controller):
    def __init__(
        self,
        session: Session,
        file: TextFile,
        settings: Settings,
        open_talk: Callable[[Controller], Controller] | None = None,
    ) -> None:
        notices, keymap = Notices(), Keymap(GROUPS, settings.keys, settings)
        document = OpenDocument(session, settings, file, notices)
        self.saver = Saver(document, notices)
        self.opener = Opener(document, notices, self.saver, session)
        self._search = Search(lambda: self.buffer, notices, lambda: session.policy.private)
        self._open_talk = open_talk
        super().__init__(session, settings, keymap, document, notices, open_speech_queue(settings))
        self.opener.offer_recovery()

    def keyboard(self) -> Rows:
        words = [each.text for each in self.suggestions]
        own = [Key(name, label) for name, label in KEYBOARD_ACTIONS.items()]
        return writing_rows(self.session.model.language, words, Key("enter", "Enter"), [own])

    def _action_handlers(self) -> Handlers:
        document, ask = self.document, self.notices.ask
        return super()._action_handlers() | {
            "reflow": lambda: document.composer.reflow(),
            "why": lambda: ask(menus.word_to_explain(document.suggester.offer(), ask)),
            "speak": lambda: self.speaker.speak_text(document),
            "talk": self._talk,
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
            "word_left": partial(self._move, "ctrl+left"),
            "word_right": partial(self._move, "ctrl+right"),
            "top": partial(self._move, "ctrl+home"),
            "bottom": partial(self._move, "ctrl+end"),
            "type_tab": lambda: document.composer.type("\t"),
            "scores": self._toggle_scores,
            "style": self._choose_style,
            "help": lambda: ask(menus.help_page(self.keymap)),
            "quit": partial(self.saver.leave, self._quit),
        }

    def _talk(self) -> None:
        if not self._open_talk:
            raise ForewordError("Run `foreword talk`")
        self.guest = self._open_talk(self)

    def _choose_style(self) -> None:
        styles = self.session.model.styles if self.session.workspace.method.uses("style") else None
        names = styles.styles if styles else []
        self.notices.ask(menus.styles(names, lambda name: self.session.change_policy(style=name)))

    def _toggle_selecting(self) -> None:
        self.selecting = not self.selecting
        self.buffer.move(self.buffer.cursor)
        self.notices.tell("Move to select, then cut or copy" * self.selecting)

    def _toggle_scores(self) -> None:
        self.shows_scores = not self.shows_scores

    def _copy(self) -> None:
        self.notices.tell("Copied")
        self.clipboard.copy(self.buffer)
        self.selecting = False

    def _quit(self) -> None:
        self.document.drop_rescue_copy()
        self.has_quit = True
