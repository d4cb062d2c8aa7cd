"""The message that is being written, and the earlier ones that Up and Down bring in its place."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from core.conversation import Conversation
from core.learning.origins import PRIVATE, TYPED, without_private
from core.session import Session
from core.translation import tr
from models.errors import ForewordError
from tui.screen.files import claims
from tui.screen.files.recovery import find_orphans
from tui.screen.files.text_file import TextFile
from tui.screen.open_document import OpenDocument
from tui.screen.services import Services
from tui.talk.talk_menus import LISTED_MESSAGES

NO_MESSAGE = -1  # the place in the history of the one that was set aside


@dataclass(frozen=True)
class _Recall:
    """An earlier message on show, in place of the one that was being written."""

    set_aside: str
    origins: bytes  # of what was set aside
    place: int = NO_MESSAGE  # in the history
    shown: str = ""


class Draft:
    """Owns talk mode's document, and keeps it on disk from one start to the next.

    `conversation` gives the one in use, which changes with the language.
    """

    def __init__(
        self, session: Session, services: Services, conversation: Callable[[], Conversation]
    ) -> None:
        self._conversation = conversation
        self._notices = services.notices
        self._recall: _Recall | None = None
        self._is_closed = False
        self.document = OpenDocument(
            session,
            services,
            TextFile(),
            earlier=lambda: conversation().earlier(),
            rescued_as=claims.MESSAGE,
            redact=self._text_to_keep,
        )

    @property
    def text(self) -> str:
        return self.document.buffer.text

    @property
    def origins(self) -> bytes:
        return bytes(self.document.buffer.origins)

    def origins_for(self, text: str, usual: bytes) -> bytes:
        """The origins of a text that is taken whole. What was private or secret stays so."""
        is_private = self.document.privacy.is_on or self._conversation().is_unkept(text)
        return (PRIVATE if is_private else usual) * len(text)

    def fit_for_bank(self) -> str:
        """The message on one line, or an error if it must not rest in a plain file."""
        text = self.text
        if not text.strip():
            raise ForewordError(tr("Type a message, or take a sentence"))
        is_private = self.document.privacy.is_on or PRIVATE in self.origins
        if is_private or self._conversation().without_secrets(text) != text:
            raise ForewordError(tr("Not kept: it is private, or may hold a secret"))
        return " ".join(text.split())

    def replace(self, text: str, start: int = 0) -> None:
        """Put a text in place of the message, or of its end. Undo brings the old one back."""
        self._write_from(start, text, self.origins_for(text, TYPED))

    def append(self, text: str) -> None:
        """Add a phrase or an earlier message to what has been written."""
        origins = self.origins_for(text, TYPED)
        if self.text and not self.text[-1].isspace():
            text = f" {text}"
            origins = origins[:1] + origins
        self._write_from(len(self.text), text, origins)

    def begin_next(self) -> None:
        """Start on a new message, or go back to the one that was set aside."""
        self.document.load(TextFile())
        self._end_recall()

    def step_through_history(self, step: int) -> None:
        """Show the message that is `step` places older, or the one that was set aside."""
        latest = self._conversation().messages[:LISTED_MESSAGES]
        texts = list(dict.fromkeys(each.text for each in latest))
        recall = self._recall or _Recall(self.text, self.origins)
        place = recall.place + step
        if place == NO_MESSAGE:
            self._end_recall()
        elif 0 <= place < len(texts):
            self._recall = replace(recall, place=place, shown=texts[place])
            self.replace(texts[place])

    def drop_recalled(self, text: str) -> None:
        """Go back to the message that was set aside, if `text` is the one that was recalled."""
        if self._recall and self._recall.shown == text:
            self._end_recall()

    def restore(self) -> None:
        """Bring back the last start's message. In private mode it is left for a later start."""
        document = self.document
        drafts = find_orphans(claims.abandoned_drafts()).orphans
        if drafts and not document.privacy.is_on:
            document.rescuer.restore(drafts[0])

    def close(self) -> None:
        """Keep the half-written message for the next start, or else have it printed."""
        if self._is_closed:
            return
        self._is_closed = True
        rescuer = self.document.rescuer
        if not rescuer.close() and (text := rescuer.unsaved_text()):
            self._notices.tell_at_exit(f"your message could not be kept. It was:\n{text}")

    def _write_from(self, start: int, text: str, origins: bytes) -> None:
        self.document.buffer.replace(start, len(self.text), text, origins=origins)

    def _end_recall(self) -> None:
        if recall := self._recall:
            self._recall = None
            self._write_from(0, recall.set_aside, recall.origins)

    def _text_to_keep(self, text: str) -> str:
        """What may rest on disk. A recalled message is in the history, unless it was changed."""
        if recall := self._recall:
            set_aside = without_private(recall.set_aside, recall.origins)
            changed = "" if self.text == recall.shown else text
            text = " ".join(filter(None, [set_aside, changed]))
        return self._conversation().without_secrets(text)
