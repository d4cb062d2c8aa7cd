"""Handing typed text to the store, off the thread that handles keys."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from core.learning.typed_text import FOREIGN, LEARNT, TYPED, lesson_from
from core.predictor import Predictor
from models.errors import ForewordError, describe
from tui.editor.text.buffer import Buffer


class Learner:
    def __init__(self, predictor: Predictor, tell: Callable[[str], None], paused: bool) -> None:
        self.paused = paused
        self._predictor, self._store, self._tell = predictor, predictor.store, tell
        self._writer = ThreadPoolExecutor(1)
        if self._store:
            self._store.database.report = tell

    def learn(self, buffer: Buffer, start: int = 0, end: int | None = None) -> None:
        """Learn what was typed in a range and is not learnt yet. While paused, let it go."""
        span, store = slice(start, end), self._store
        inside = bytes(buffer.origins[span])
        if TYPED not in inside or store is None:
            return
        origins = buffer.origins.replace(TYPED, LEARNT)
        origins[span] = inside
        buffer.origins[span] = inside.replace(TYPED, FOREIGN if self.paused else LEARNT)
        text, lexicon = buffer.text, self._predictor.model.lexicon
        if not self.paused:
            self._write(lambda: store.learn(lesson_from(text, bytes(origins), lexicon), lexicon))

    def block(self, word: str) -> None:
        store = self._store
        self._predictor.selector.blocked |= {word}
        self._predictor.reconsider()
        if store:
            self._write(lambda: store.set_blocked([word], True))

    def finish(self) -> None:
        """Wait until everything is written."""
        self._writer.submit(lambda: None).result()

    def _write(self, job: Callable[[], None]) -> None:
        def report_failure() -> None:
            try:
                job()
            except (ForewordError, OSError) as error:
                self._tell(describe(error))

        self._writer.submit(report_failure)
