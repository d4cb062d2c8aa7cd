"""The list on show for a buffer's cursor."""

import time
from collections.abc import Callable
from dataclasses import replace

from core.context import Context, context_in
from core.predictor import Predictor
from core.suggestion import Suggestion
from core.user.settings import Settings
from tui.editor.text.buffer import Buffer

FREEZE_SECONDS = 0.25  # after a key; from then on a slow hand finds the word that it aimed at


class Suggester:
    def __init__(self, predictor: Predictor, buffer: Buffer, settings: Settings) -> None:
        self.clock = time.monotonic
        self.collect: Callable[[], object] = lambda: (
            None
        )  # takes in answers from the background, if any
        self._predictor = predictor
        self._buffer = buffer
        self._settings = settings
        self._state: object = None
        self._context: Context | None = None
        self._listed: list[Suggestion] | None = None
        self._phrase: list[str] = []
        self._changed_at = self._listed_at = 0.0

    def context(self) -> Context:
        buffer = self._buffer
        if self._context is None or self._state != (buffer.version, buffer.caret):
            self._state, self._changed_at = (buffer.version, buffer.caret), self.clock()
            context = context_in(buffer.text, buffer.cursor, space_owed=buffer.caret.space_owed)
            self._context, self._listed = self._continued(context), None
        return self._context

    def listed(self) -> list[Suggestion]:
        """Worked out when first asked for, so that a burst of letters predicts only once."""
        context, buffer = self.context(), self._buffer
        if self._listed is None:
            self.collect()
            length = self._settings.suggestions if buffer.cursor == buffer.caret.anchor else 0
            self._listed, self._listed_at = self._predictor.suggest(context, length), self.clock()
            wanted = self._listed and self._settings.phrases
            self._phrase = self._predictor.phrase(context, self._listed[0]) if wanted else []
        return self._listed

    def phrase(self) -> Suggestion | None:
        """The top word with the words that are likely to follow it, if there are any."""
        if not (self.listed() and self._phrase):
            return None
        top = self.listed()[0]
        return replace(top, text=" ".join([top.text, *self._phrase]))

    def refine(self) -> None:
        """An answer has come from the background. A late one waits for the next key."""
        self.context()
        if self.clock() - self._changed_at < FREEZE_SECONDS:
            self.refresh()

    def refresh(self) -> None:
        """Predict again, though the text is the same."""
        self._listed = None

    def _continued(self, context: Context) -> Context:
        """After a further letter, and nothing else, add what was on show for the same word."""
        last, shown = self._context, [each.word for each in self._listed or []]
        is_same_word = last and last.passage == context.passage
        if not (
            last and is_same_word and context.prefix[:-1].startswith(last.prefix) and context.prefix
        ):
            return context
        was_read = 0 < self._settings.fresh_words_ms <= 1000 * (self.clock() - self._listed_at)
        passed = last.passed.union(shown[1:] if was_read else ())
        return replace(context, passed=passed, leader=shown[0] if shown else last.leader)
