"""The list on show for a buffer's cursor."""

import time
from dataclasses import replace

from core.context import Context, context_in
from core.predictor import Predictor
from core.suggestion import Suggestion
from core.user.settings import Settings
from tui.editor.text.buffer import Buffer


class Suggester:
    def __init__(self, predictor: Predictor, buffer: Buffer, settings: Settings) -> None:
        self.clock = time.monotonic
        self._predictor = predictor
        self._buffer = buffer
        self._settings = settings
        self._state: object = None
        self._context: Context | None = None
        self._listed: list[Suggestion] | None = None
        self._listed_at = 0.0

    def context(self) -> Context:
        buffer = self._buffer
        if self._context is None or self._state != (buffer.version, buffer.caret):
            self._state = (buffer.version, buffer.caret)
            context = context_in(buffer.text, buffer.cursor, space_owed=buffer.caret.space_owed)
            self._context, self._listed = replace(context, passed=self._passed(context)), None
        return self._context

    def listed(self) -> list[Suggestion]:
        """Worked out when first asked for, so that a burst of letters predicts only once."""
        context, buffer = self.context(), self._buffer
        if self._listed is None:
            length = self._settings.suggestions if buffer.cursor == buffer.caret.anchor else 0
            self._listed, self._listed_at = self._predictor.suggest(context, length), self.clock()
        return self._listed

    def refresh(self) -> None:
        """Predict again, though the text is the same."""
        self._listed = None

    def _passed(self, context: Context) -> frozenset[str]:
        """The words that were read and typed past. Anything but a further letter clears them."""
        last = self._context
        goes_on = (
            last and last.passage == context.passage and context.prefix.startswith(last.prefix)
        )
        if not (last and goes_on and context.prefix != last.prefix):
            return frozenset()
        if 0 < self._settings.fresh_words_ms <= 1000 * (self.clock() - self._listed_at):
            return last.passed.union(each.word for each in (self._listed or [])[1:])
        return last.passed
