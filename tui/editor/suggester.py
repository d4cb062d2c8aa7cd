"""The list on show for a buffer's cursor."""

from core.context import Context, context_in
from core.predictor import Predictor
from core.suggestion import Suggestion
from core.user.settings import Settings
from tui.editor.text.buffer import Buffer


class Suggester:
    def __init__(self, predictor: Predictor, buffer: Buffer, settings: Settings) -> None:
        self._predictor = predictor
        self._buffer = buffer
        self._settings = settings
        self._listed_for: object = None
        self._listed: list[Suggestion] = []

    def context(self) -> Context:
        text, (cursor, _, space_owed) = self._buffer.text, self._buffer.caret
        return context_in(text, cursor, space_owed=space_owed)

    def listed(self) -> list[Suggestion]:
        """Worked out when first asked for, so that a burst of letters predicts only once."""
        buffer = self._buffer
        if self._listed_for != (buffer.version, buffer.caret):
            self._listed_for = (buffer.version, buffer.caret)
            length = self._settings.suggestions if buffer.cursor == buffer.caret.anchor else 0
            self._listed = self._predictor.suggest(self.context(), length)
        return self._listed

    def refresh(self) -> None:
        """Predict again, though the text is the same."""
        self._listed_for = None
