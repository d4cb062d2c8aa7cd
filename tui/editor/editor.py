"""The editor: the mode with files, search, selection and the score panel."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from core.session import Session
from core.switches.layout import Rows, ScreenKey, writing_rows
from core.user.settings import Settings
from models.errors import ForewordError
from tui.editor import editor_menus, status
from tui.editor.file_document import FileDocument
from tui.editor.opening import Opener
from tui.editor.reading_aloud import TextSpeaker
from tui.editor.reading_on import Reader
from tui.editor.saving import Saver
from tui.editor.search import Search
from tui.editor.walk import Walk
from tui.screen.actions import Handlers
from tui.screen.controller import Controller
from tui.screen.editor_actions import editor_keymap
from tui.screen.files import claims
from tui.screen.files.text_file import TextFile
from tui.screen.services import Services
from tui.screen.styled_text import Line
from tui.screen.widgets import bars

if TYPE_CHECKING:  # slow to import
    from rich.console import Console
    from rich.style import Style

KEYBOARD_ACTIONS = [
    ScreenKey("speak", "Speak"),
    ScreenKey("save", "Save"),
    ScreenKey("endings", "Endings"),
    ScreenKey("last_doubt", "Spelling"),
    ScreenKey("stop", "Stop"),
]


class Editor(Controller):
    """Edits one file at a time. `open_talk` is told whether talk mode takes its place."""

    document: FileDocument
    first_page = ("save", "open", "undo", "speak", "talk", "settings", "help", "quit")

    def __init__(
        self,
        session: Session,
        file: TextFile,
        settings: Settings,
        open_talk: Callable[[bool], object] | None = None,
    ) -> None:
        keymap = editor_keymap(settings)
        services = Services(session, settings)
        document = FileDocument(session, services, file)
        self._saver = Saver(
            document, services.notices, session, lambda saved: self.rememberer.read(saved)
        )
        self.opener = Opener(document, services.notices, self._saver, session)
        self._search = Search(document, services.notices)
        self._open_talk = open_talk
        self._shows_scores = False
        super().__init__(session, services, keymap, document)
        self._reader = Reader(session, document, self.speaker, self.notices)
        self.opener.offer_recovery()

    @property
    def proofreading_key(self) -> str:
        """The action whose key starts proofreading. Help lends its own while there are doubts."""
        is_lent = self.document.underliner.has_underlines and not self.keymap.keys["proofread"]
        return "help" if is_lent else "proofread"

    def press(self, key: str, character: str | None, when: float | None = None) -> None:
        was_reading = self._reader.is_reading
        if was_reading:
            self._reader.stop()
        if not was_reading or self.may_be_for_help(key, character):
            super().press(key, character, when)

    def enter(self, key: str, character: str | None, action: str | None) -> None:
        is_proofreading = action == self.proofreading_key and not self.notices.dialog
        super().enter(key, character, "proofread" if is_proofreading else action)

    def perform(self, action: Callable[[], object]) -> None:
        self._reader.stop()
        super().perform(action)

    def keyboard(self) -> Rows:
        words = [each.text for each in self.suggestions]
        return writing_rows(self.language, words, ScreenKey("enter", "Enter"), [KEYBOARD_ACTIONS])

    def status_line(self, width: int) -> Line:
        return status.status_line(self, width)

    def hint_line(self, width: int) -> Line:
        return status.hint_line(self, width, self.proofreading_key)

    def lines_above_list(self, width: int) -> list[Line]:
        """The phrase's row. It stays while it is blank, so that the text does not jump."""
        if not self.settings.phrases:
            return []
        phrase = self.phrase
        return [bars.offer_row(self, "phrase", phrase.text, width) if phrase else []]

    def panel_lines(self, width: int, console: "Console", accent: "Style") -> list[Line]:
        if not self._shows_scores:
            return []
        from tui.editor.score_panel import score_lines  # Rich's tables would slow every start

        return score_lines(self, width, console, accent)

    def _action_handlers(self) -> Handlers:
        document, ask, clipboard = self.document, self.notices.ask, self.services.clipboard
        search = self._search
        walk = Walk(self.session, document, self.keymap, self.speaker, self.notices)
        return super()._action_handlers() | {
            "redo": lambda: document.buffer.redo(),
            "cut": lambda: clipboard.cut(document.buffer),
            "copy": self._copy,
            "select": self._toggle_selecting,
            "select_all": lambda: document.buffer.select(0, len(document.buffer.text)),
            "reflow": lambda: document.composer.reflow(),
            "type_tab": lambda: document.composer.type("\t"),
            "find": search.find,
            "find_next": search.find_next,
            "replace": search.replace,
            "go_to_line": search.go_to_line,
            "word_left": partial(self._move, "ctrl+left"),
            "word_right": partial(self._move, "ctrl+right"),
            "top": partial(self._move, "ctrl+home"),
            "bottom": partial(self._move, "ctrl+end"),
            "save": self._saver.save,
            "save_as": self._saver.save_as,
            "open": self.opener.open,
            "new": self.opener.new,
            "recover": self.opener.choose_rescue,
            "quit": partial(self._saver.leave, self._quit),
            "speak": TextSpeaker(document, self.speaker, self.notices).speak,
            "read_on": lambda: self._reader.begin(),
            "proofread": walk.begin,
            "talk": self._talk,
            "scores": self._toggle_scores,
            "why": lambda: ask(editor_menus.word_to_explain(self.offer, ask)),
            "style": self._choose_style,
            "help": lambda: ask(editor_menus.help_page(self.keymap)),
        }

    def _inapplicable(self) -> set[str]:
        buffer, session = self.buffer, self.session
        applies = {
            "redo": buffer.can_redo,
            "cut": bool(buffer.selected_text),
            "copy": bool(buffer.selected_text),
            "find_next": self._search.has_begun,
            "recover": bool(claims.abandoned()),
            "proofread": self.language.has_dictionary,
            "why": self._shows_scores,
            "style": bool(session.model.styles) and session.workspace.method.uses("style"),
        }
        return super()._inapplicable() | {name for name, does in applies.items() if not does}

    def _after_edit(self) -> None:
        super()._after_edit()
        self.is_selecting = False
        file = self.document.file
        if character := file.unencodable(self.buffer.last_inserted):
            label = file.encoding_label
            self.notices.tell(f"{label} cannot hold “{character}”: saving will offer UTF-8")

    def _finish_setup(self) -> None:
        if self.settings.start_in == "talk" and self._open_talk:
            has_document = bool(self.buffer.text or self.document.file.path)
            self._open_talk(not has_document)
        super()._finish_setup()

    def _talk(self) -> None:
        if not self._open_talk:
            raise ForewordError("Run `foreword talk`")
        self._open_talk(False)

    def _choose_style(self) -> None:
        session = self.session
        tables = session.model.styles if session.workspace.method.uses("style") else None
        names = tables.styles if tables else []
        dialog = editor_menus.styles(names, lambda name: session.change_policy(style=name))
        if style := self.offer.style():
            dialog.body = [f"It is now {style}."]
        self.notices.ask(dialog)

    def _toggle_selecting(self) -> None:
        self.is_selecting = not self.is_selecting
        self.buffer.move(self.buffer.cursor)
        if self.is_selecting:
            self.notices.tell("Move to select, then cut or copy")

    def _toggle_scores(self) -> None:
        self._shows_scores = not self._shows_scores

    def _copy(self) -> None:
        self.notices.tell("Copied")
        self.services.clipboard.copy(self.buffer)
        self.is_selecting = False

    def _quit(self) -> None:
        self.document.rescuer.discard()
        super()._quit()

    def _leave_text(self) -> str:
        self.document.note_as_recent()
        return "" if self.has_quit else self.document.abandon()
