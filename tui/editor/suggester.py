"""The list on show for a buffer's cursor. It changes when the text does, and hardly otherwise."""

from core.session import Session
from core.suggestion import Suggestion
from core.user.settings import Settings
from core.word import Offer
from tui.editor.text.buffer import Buffer

FREEZE_SECONDS = 0.25  # after a key; from then on a slow hand finds the word that it aimed at


class Suggester:
    def __init__(self, session: Session, buffer: Buffer, settings: Settings) -> None:
        self._session, self._buffer, self._settings = session, buffer, settings
        self._state: object = None
        self._offer: Offer | None = None
        self._phrase: Suggestion | None = None
        self._changed_at = 0.0

    def offer(self) -> Offer:
        """Worked out when first asked for, so that a burst of letters predicts only once."""
        buffer, session = self._buffer, self._session
        if (state := (buffer.version, buffer.caret, session.policy)) != self._state:
            self._state, self._offer, self._changed_at = state, None, session.clock()
        if self._offer is None:
            count = self._settings.suggestions if buffer.cursor == buffer.caret.anchor else 0
            self._offer = session.suggest(buffer.place, count)
            self._phrase = session.phrase(self._offer) if self._settings.phrases else None
        return self._offer

    def listed(self) -> list[Suggestion]:
        return self.offer().suggestions

    def phrase(self) -> Suggestion | None:
        self.offer()
        return self._phrase

    def refine(self) -> None:
        """An answer has come from the background. A late one waits for the next key."""
        if self._session.clock() - self._changed_at < FREEZE_SECONDS:
            self.refresh()

    def refresh(self) -> None:
        """Predict again, though the text is the same."""
        self._offer = None
