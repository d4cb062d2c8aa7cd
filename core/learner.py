"""What one open document teaches, each line to the store of its own language."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from core.learning.document_lessons import DocumentLessons
from core.learning.origins import FOREIGN, KEPT, PRIVATE, TYPED, kept_spans, origins_with
from core.learning.write_queue import PendingSave
from core.session import Session
from models.text.line_ends import Span
from models.text.tokens import fold


class Learner:
    """Learns from a document when it is saved or spoken, and takes back what has changed since.

    The front end keeps `origins` in step with the text. The learning itself is done in the
    background, in the workspace's queue of writes.
    """

    def __init__(self, session: Session, text: str = "", path: Path | None = None) -> None:
        self._session, self._workspace = session, session.workspace
        self._writes = session.workspace.writes
        self._opened_text, self._opened_path = text, path
        self._lessons: dict[str, DocumentLessons] = {}  # by language
        pending = self._writes.pending_save(path) if path else None
        if pending and pending.text == text:
            # The stores are behind, so they are read later, in their turn among the writes.
            taught = kept_spans(pending.origins)
            self._writes.add(self._open_earlier_lessons)
        else:
            self._open_earlier_lessons()
            taught = [span for each in self._lessons.values() for span in kept_spans(each.origins)]
        self.origins = origins_with(taught, len(text))

    def learn_spoken(self, text: str, start: int, end: int) -> None:
        """Learn what was typed in a span that has been spoken."""
        before, policy = bytes(self.origins), self._session.policy
        self._keep(slice(start, end))
        if not policy.private and before != self.origins:
            self._writes.add(
                partial(self._speak, policy.language, text, before, bytes(self.origins))
            )
            learn_corrections(self._session, text)

    def learn_saved(self, text: str, path: Path) -> None:
        """Learn what was typed, and take back what was learnt from text that has changed."""
        self._keep(slice(None))
        self.origins[:] = self.origins.replace(PRIVATE, FOREIGN)  # it is now the file's own text
        saved = PendingSave(text, bytes(self.origins))
        pinned = self._session.policy.language
        self._writes.add_save(path, saved, partial(self._save, pinned, path, saved))
        learn_corrections(self._session, text)

    def _keep(self, span: slice) -> None:
        """Mark what was typed in a span as kept; or in private mode, let it go."""
        kept = PRIVATE if self._session.policy.private else KEPT
        self.origins[span] = self.origins[span].replace(TYPED, kept)

    def _speak(self, pinned: str | None, text: str, before: bytes, after: bytes) -> None:
        for lessons, spans in self._by_language(pinned, text, after):
            lessons.speak(text, _within(spans, before), _within(spans, after))

    def _save(self, pinned: str | None, path: Path, saved: PendingSave) -> None:
        for lessons, spans in self._by_language(pinned, saved.text, saved.origins):
            lessons.save(path, saved.text, _within(spans, saved.origins))

    def _by_language(
        self, pinned: str | None, text: str, origins: bytes
    ) -> Iterator[tuple[DocumentLessons, list[Span]]]:
        """The lessons of each language that the text teaches or has taught, with its spans."""
        spans = self._workspace.detector.spans(text, pinned)
        for code, own in spans.items():
            if any(KEPT in origins[start:end] for start, end in own):
                self._open_lessons(code)
        for code, lessons in self._lessons.items():
            yield lessons, spans.get(code, [])

    def _open_earlier_lessons(self) -> None:
        """Open the lessons of each language that this file taught when it was last saved."""
        path, text = self._opened_path, self._opened_text
        for code in self._workspace.codes:
            store = self._workspace.words(code).store
            if store and path and store.taught_spans(path, text):
                self._open_lessons(code)

    def _open_lessons(self, code: str) -> None:
        store = self._workspace.words(code).store
        if store and code not in self._lessons:
            reader = self._workspace.engine(code).sentences
            self._lessons[code] = DocumentLessons(
                reader, store, self._opened_path, self._opened_text
            )


def learn_corrections(session: Session, text: str) -> None:
    """Store the corrections that were taken in a session, and that still stand in its text."""
    if session.policy.private:
        return
    for code, taken in session.corrections_taken().items():
        store = session.workspace.words(code).store
        if store and taken:
            folded = fold(text)
            standing = {typed: word for typed, word in taken.items() if word in folded}
            session.workspace.writes.add(partial(store.learn_slips, standing))


def _within(spans: list[Span], origins: bytes) -> bytes:
    """Origins with all that lies outside some spans marked as foreign."""
    part = bytearray(FOREIGN * len(origins))
    for start, end in spans:
        part[start:end] = origins[start:end]
    return bytes(part)
