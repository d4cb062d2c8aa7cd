"""Remembering some of a document's text: at the user's word, or after a hint."""

from functools import partial

from core.learning.store import is_one_word
from core.noticer import Noticed, Noticer, Writing
from core.remembering.entries import Entry, new_entry
from core.session import Session
from core.translation import tr
from tui.printable import on_one_line
from tui.screen.keymap import Keymap
from tui.screen.notices import Notices
from tui.screen.open_document import OpenDocument
from tui.screen.styled_text import shorten

QUOTED = 44  # cells of a text that a message shows


class Rememberer:
    """Remembers texts for one mode. A hint ends when the text changes or the cursor moves."""

    def __init__(
        self, session: Session, document: OpenDocument, keymap: Keymap, notices: Notices
    ) -> None:
        self._session = session
        self._document = document
        self._keymap = keymap
        self._notices = notices
        self._noticer = Noticer(session)
        self._waiting: list[Noticed] = []  # the first is the one that was hinted at
        self._hinted_at: object = None

    @property
    def hint(self) -> str:
        """The text that the phrase's key would remember now, in short; or nothing."""
        is_current = self._waiting and self._hinted_at == self._version()
        return _quoted(self._waiting[0].entry) if is_current else ""

    def remember_here(self) -> None:
        """Remember the selection, or else the line or the item at the cursor."""
        buffer = self._document.buffer
        self._keep(self._noticer.entry_at(buffer.text, buffer.selection))

    def add(self, text: str) -> None:
        """Add a word, or remember any other text."""
        self._keep(new_entry(text))

    def read(self, writing: Writing) -> None:
        """Look at what has been saved or said, and hint at anything that was typed before."""
        version, message = self._version(), self._notices.message

        def hint(noticed: list[Noticed]) -> None:
            is_undisturbed = (version, message) == (self._version(), self._notices.message)
            # A phrase that stands at the cursor keeps its key.
            phrases = self._document.suggester.phrases()[:1] if is_undisturbed else []
            is_key_free = not any(each.phrase.is_likely for each in phrases)
            if is_undisturbed and is_key_free and not self._notices.dialog:
                self._waiting, self._hinted_at = noticed, version
                self._hint_at_next("Saved. " if message.startswith("Saved") else "")

        self._noticer.read(writing, lambda found: self._notices.later(partial(hint, found)))

    def accept_hint(self) -> None:
        """Remember what was hinted at, and hint at the next text."""
        self._keep(self._waiting.pop(0).entry)
        self._hint_at_next("Remembered. ")

    def _hint_at_next(self, lead: str) -> None:
        if self._waiting:
            self._noticer.note_asked(self._waiting[0])
            key, text = self._keymap.reach("phrase"), self._waiting[0].entry.text
            lines = f"{count} lines, " if (count := text.count("\n") + 1) > 1 else ""
            self._notices.tell(f"{lead}{key} remembers {lines}“{on_one_line(text)}”")

    def _keep(self, entry: Entry) -> None:
        workspace, model = self._session.workspace, self._session.model
        if is_one_word(entry.text):
            workspace.words(model.language.code).add(entry.text, model.lexicon)
            self._notices.tell(tr("Added {text}", text=entry.text))
        else:
            workspace.shared_words.remember(entry)
            listing = self._keymap.reach("your_words")
            self._notices.tell(
                tr("Remembered {text}. {key} lists it", text=_quoted(entry), key=listing)
            )
        self._document.suggester.refresh()
        self._document.underliner.refresh()

    def _version(self) -> object:
        return self._document.buffer, self._document.buffer.revision


def _quoted(entry: Entry) -> str:
    return f"“{shorten(on_one_line(entry.text), QUOTED)}”"
