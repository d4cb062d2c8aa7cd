"""What one open document teaches, each line to the store of its own language."""

from collections.abc import Callable, Iterator
from pathlib import Path

from core.engine import Engine
from core.languages import Languages
from core.learning.open_document import Teacher
from core.learning.origins import FOREIGN, KEPT, kept_spans, origins_with
from core.learning.store import WordStore
from core.user import places


class Teachers:
    def __init__(
        self, engine: Engine, languages: Languages | None, path: Path | None, text: str
    ) -> None:
        self._first, self._languages, self._opened = engine, languages, (path, text)
        self._teachers: dict[str, Teacher] = {}
        if path:
            engine.your_words.finish()  # what the file has taught may be on its way to the store
        for code in languages.codes if languages else [engine.model.language.code]:
            is_first = code == engine.model.language.code
            if is_first or (path and WordStore(places.words_file(code)).taught_spans(path, text)):
                self._teacher(code)
        taught = (span for each in self._teachers.values() for span in kept_spans(each.origins))
        self.origins = origins_with(taught, len(text))

    def speak(self, pinned: str | None, text: str, before: bytes, after: bytes) -> None:
        for teacher, own in self._shares(pinned, text, after):
            teacher.speak(text, own(before), own(after))

    def save(self, pinned: str | None, path: Path, text: str, origins: bytes) -> None:
        for teacher, own in self._shares(pinned, text, origins):
            teacher.save(path, text, own(origins))

    def _shares(
        self, pinned: str | None, text: str, origins: bytes
    ) -> Iterator[tuple[Teacher, Callable[[bytes], bytes]]]:
        """Each teacher, with what leaves it only its own part of some origins."""
        spans = {pinned or self._first.model.language.code: [(0, len(text))]}
        if self._languages:
            spans = self._languages.spans(text, pinned)
        typed = (c for c, parts in spans.items() if any(KEPT in origins[a:b] for a, b in parts))
        for code in {*self._teachers, *typed}:

            def own(origins: bytes, code: str = code) -> bytes:
                part = bytearray(FOREIGN * len(origins))
                for start, end in spans.get(code, ()):
                    part[start:end] = origins[start:end]
                return bytes(part)

            if teacher := self._teacher(code):
                yield teacher, own

    def _teacher(self, code: str) -> Teacher | None:
        engine = self._languages.engine(code) if self._languages else self._first
        if code not in self._teachers and engine.your_words.store:
            self._teachers[code] = Teacher(engine.sentences, engine.your_words.store, *self._opened)
        return self._teachers.get(code)
