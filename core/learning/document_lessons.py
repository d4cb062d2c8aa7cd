"""Keeping the store in step with one open document."""

from collections import Counter
from pathlib import Path

from core.learning.lesson import Lesson
from core.learning.origins import kept_spans, origins_with
from core.learning.sentence_reader import Sentence, SentenceReader
from core.learning.store import SavedDocument, WordStore


class DocumentLessons:
    """Knows what a document has taught, so that a save can take back what has changed since."""

    def __init__(
        self, reader: SentenceReader, store: WordStore, path: Path | None, text: str
    ) -> None:
        self._reader = reader
        self._store = store
        self._path = path
        self._text = text
        self.origins = origins_with(store.taught_spans(path, text) if path else (), len(text))
        self._opened = bytes(self.origins)
        self._taught: Counter[Sentence] | None = None

    def speak(self, text: str, before: bytes, after: bytes) -> None:
        """Learn what these origins newly mark as kept."""
        change = self._read(text, after)
        change.subtract(self._read(text, before))
        self._store.learn(Lesson(change, self._reader.lexicon))
        self._so_far().update(change)

    def save(self, path: Path, text: str, origins: bytes) -> None:
        """Make the store hold what the text teaches now, and nothing else of this document."""
        taught = self._read(text, origins)
        spans = kept_spans(origins)
        change = taught.copy()
        change.subtract(self._so_far())
        if spans or any(change.values()):
            saved = SavedDocument(path, text, taught=spans, former_path=self._path)
            self._store.learn(Lesson(change, self._reader.lexicon), saved)
        self._taught = taught
        self._path = path

    def _so_far(self) -> Counter[Sentence]:
        if self._taught is None:
            self._taught = self._read(self._text, self._opened)
        return self._taught

    def _read(self, text: str, origins: bytes) -> Counter[Sentence]:
        return Counter(self._reader.kept(text, origins))
