"""The editor: a writer with files, search, a clipboard and the score panel."""

from collections.abc import Callable
from functools import partial

from core.session import Session
from core.switches.layout import Key, Rows, writing_rows
from core.user.settings import Settings
from models.errors import ForewordError
from tui.editor import menus
from tui.editor.actions import GROUPS
from tui.editor.desk import Desk
from tui.editor.files.text_file import TextFile
from tui.editor.keymap import Keymap
from tui.editor.opening import Opener
from tui.editor.prompter import Prompter
from tui.editor.saving import Saver
from tui.editor.search import Search
from tui.editor.speaker import open_speech_queue
from tui.editor.writer import Handlers, Writer

KEYBOARD_ACTIONS = {
    "speak": "Speak",
    "save": "Save",
    "endings": "Endings",
    "last_doubt": "Spelling",
    "stop": "Stop",
}


class Editor(Writer):
    def __init__(
        self,
        session: Session,
        file: TextFile,
        settings: Settings,
        open_talk: Callable[[Writer], Writer] | None = None,
    ) -> None:
        prompter, keymap = Prompter(), Keymap(GROUPS, settings.keys, settings)
        desk = Desk(session, settings, file, prompter.tell)
        self.saver = Saver(desk, prompter)
        self.opener = Opener(desk, prompter, self.saver, session)
        self._search = Search(lambda: self.buffer, prompter, lambda: session.policy.private)
        self._open_talk = open_talk
        super().__init__(session, settings, keymap, desk, prompter, open_speech_queue(settings))
        self.opener.offer_recovery()

    def keyboard(self) -> Rows:
        words = [each.text for each in self.suggestions]
        own = [Key(name, label) for name, label in KEYBOARD_ACTIONS.items()]
        return writing_rows(self.session.engine.model.language, words, Key("enter", "Enter"), [own])

    def _action_handlers(self) -> Handlers:
        desk, ask, session = self.desk, self.prompter.ask, self.session
        return super()._action_handlers() | {
            "reflow": lambda: desk.composer.reflow(),
            "why": lambda: ask(menus.word_to_explain(session, desk.suggester.offer(), ask)),
            "speak": lambda: self.speaker.speak_text(self.buffer),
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
            "type_tab": lambda: desk.composer.type("\t"),
            "scores": self._toggle_scores,
            "style": lambda: ask(menus.styles(session.styles, lambda s: self._wish(style=s))),
            "help": lambda: ask(menus.help_page(self.keymap)),
            "quit": partial(self.saver.leave, self._quit),
        }

    def _talk(self) -> None:
        if not self._open_talk:
            raise ForewordError("Run `foreword talk`")
        self.guest = self._open_talk(self)

    def _toggle_selecting(self) -> None:
        self.selecting = not self.selecting
        self.buffer.move(self.buffer.cursor)
        self.prompter.tell("Move to select, then cut or copy" * self.selecting)

    def _toggle_scores(self) -> None:
        self.shows_scores = not self.shows_scores

    def _copy(self) -> None:
        self.prompter.tell("Copied")
        self.clipboard.copy(self.buffer)
        self.selecting = False

    def _quit(self) -> None:
        self.desk.drop_rescue_copy()
        self.has_quit = True
