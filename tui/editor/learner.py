"""Handing typed text to the store, off the thread that handles keys."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from core.learning.open_document import Teacher
from core.learning.origins import FOREIGN, KEPT, TYPED
from core.predictor import Predictor
from models.errors import ForewordError, describe
from tui.editor.text.buffer import Buffer


class Learner:
    def __init__(self, predictor: Predictor, tell: Callable[[str], None], paused: bool) -> None:
        self.paused = paused
        self._predictor, self._store, self._tell = predictor, predictor.store, tell
        self._writer = ThreadPoolExecutor(1)
        self._teacher: Teacher | None = None
        if self._store:
            self._store.database.report = tell

    def open(self, buffer: Buffer, path: Path | None) -> None:
        if self._store:
            self.finish()
            self._teacher = Teacher(self._predictor.model, self._store, path, buffer.text)
            buffer.origins = self._teacher.origins

    def spoke(self, buffer: Buffer, start: int, end: int) -> None:
        before = bytes(buffer.origins)
        self._keep(buffer, slice(start, end))
        if self._teacher and not self.paused and before != buffer.origins:
            self._write(partial(self._teacher.speak, buffer.text, before, bytes(buffer.origins)))

    def saved(self, buffer: Buffer, path: Path) -> None:
        self._keep(buffer, slice(None))
        if self._teacher:
            self._write(partial(self._teacher.save, path, buffer.text, bytes(buffer.origins)))

    def block(self, word: str) -> None:
        self._predictor.selector.blocked |= {word}
        self._predictor.reconsider()
        if self._store:
            self._write(partial(self._store.set_blocked, [word], True))

    def add(self, word: str) -> None:
        self._predictor.selector.add([word])
        self._predictor.reconsider()
        if self._store:
            self._write(partial(self._store.add, [word], self._predictor.model.lexicon))

    def finish(self) -> None:
        """Wait until everything is written."""
        self._writer.submit(lambda: None).result()

    def _keep(self, buffer: Buffer, span: slice) -> None:
        """While learning is paused, what was typed is let go."""
        buffer.origins[span] = buffer.origins[span].replace(TYPED, FOREIGN if self.paused else KEPT)

    def _write(self, job: Callable[[], None]) -> None:
        def report_failure() -> None:
            try:
                job()
            except (ForewordError, OSError) as error:
                self._tell(describe(error))

        self._writer.submit(report_failure)
