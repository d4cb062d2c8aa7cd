"""What one open document teaches, each line to the store of its own language."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from core.engine import Engine
from core.languages import Languages
from core.learning.open_document import Teacher
from core.learning.origins import FOREIGN, KEPT, kept_spans, origins_with
from core.learning.store import WordStore
from core.learning.your_words import PendingSave
from core.user import places


class Teachers:
    def __init__(
        self, engine: Engine, languages: Languages | None, path: Path | None, text: str
    ) -> None:
        self._first, self._languages, self._opened = engine, languages, (path, text)
        self._teachers: dict[str, Teacher] = {}
        pending = engine.your_words.pending_saves.get(os.path.realpath(path)) if path else None
        if pending and pending.text == text:
            # The store is behind. Each teacher reads it later, in its turn among the writes.
            self.origins = origins_with(kept_spans(pending.origins), len(text))
            engine.your_words.write(self._meet_teachers)
        else:
            self._meet_teachers()
            taught = (s for each in self._teachers.values() for s in kept_spans(each.origins))
            self.origins = origins_with(taught, len(text))

    def _meet_teachers(self) -> None:
        """Open the teacher of the first language, and of each that the file has taught."""
        engine, languages, (path, text) = self._first, self._languages, self._opened
        for code in languages.codes if languages else [engine.model.language.code]:
            is_first = code == engine.model.language.code
            if is_first or (path and WordStore(places.words_file(code)).taught_spans(path, text)):
                self._teacher(code)

    def speak(self, pinned: str | None, text: str, before: bytes, after: bytes) -> None:
        for teacher, own in self._shares(pinned, text, after):
            teacher.speak(text, own(before), own(after))

    def save_soon(self, pinned: str | None, path: Path, text: str, origins: bytes) -> None:
        """Have the stores follow a save, in the background."""
        words, key = self._first.your_words, os.path.realpath(path)
        pending = words.pending_saves[key] = PendingSave(text, origins)

        def save() -> None:
            try:
                for teacher, own in self._shares(pinned, text, origins):
                    teacher.save(path, text, own(origins))
            finally:
                if words.pending_saves.get(key) is pending:
                    del words.pending_saves[key]

        words.write(save)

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
