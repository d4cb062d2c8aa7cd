"""The list on show for a buffer's cursor. It changes when the text does, and hardly otherwise."""

from collections.abc import Callable

from core.offer import Offer
from core.reading.context import end_of_word
from core.session import Session
from core.suggestion import Suggestion
from core.user.settings import Settings
from models.errors import ForewordError
from tui.screen.text.buffer import Buffer

FREEZE_SECONDS = 0.25  # after a key; from then on a slow hand finds the word that it aimed at
Lister = Callable[..., Offer]  # a session's `suggest`, `endings` or `replacements`


class Suggester:
    def __init__(
        self,
        session: Session,
        buffer: Buffer,
        settings: Settings,
        earlier: Callable[[], str],
        on_answer: Callable[[], object],
    ) -> None:
        self._earlier, self._on_answer = earlier, on_answer
        self._session, self._buffer, self._settings = session, buffer, settings
        self._state: object = None
        self._offer: Offer | None = None
        self._phrase: Suggestion | None = None
        self._changed_at = 0.0
        self._instead: tuple[object, Lister | None] = None, None  # for one state of the buffer

    def offer(self) -> Offer:
        """Worked out when first asked for, so that a burst of letters predicts only once."""
        buffer, session = self._buffer, self._session
        if (state := (buffer.version, buffer.caret, session.policy)) != self._state:
            self._state, self._offer, self._changed_at = state, None, session.clock()
        return self._offer or self._predict()

    def listed(self) -> list[Suggestion]:
        return self.offer().suggestions

    def phrase(self) -> Suggestion | None:
        self.offer()
        return self._phrase

    def list_endings(self) -> None:
        """Go to the end of the word at or before the cursor, and list its other forms."""
        buffer = self._buffer
        if (end := end_of_word(buffer.place)) is None:
            raise ForewordError("There is no word here")
        buffer.move(end)
        self.list_instead(self._session.endings)
        if not self.listed():
            self.list_instead(None)
            raise ForewordError("No other ending is known")

    def list_instead(self, lister: Lister | None) -> None:
        """Until the cursor or the text changes."""
        self._instead, self._offer = ((self._buffer.version, self._buffer.caret), lister), None

    def lists(self, lister: Lister) -> bool:
        return self._instead == ((self._buffer.version, self._buffer.caret), lister)

    def refine(self) -> None:
        """An answer has come from the background. A late one waits for the next key."""
        if self._session.clock() - self._changed_at < FREEZE_SECONDS:
            self.refresh()

    def refresh(self) -> None:
        """Predict again, though the text is the same."""
        self._offer = None

    def _predict(self) -> Offer:
        buffer = self._buffer
        count = self._settings.suggestions if buffer.cursor == buffer.caret.anchor else 0
        instead = self._instead[1] if self._instead[0] == (buffer.version, buffer.caret) else None
        offer = (instead or self._session.suggest)(buffer.place, count, earlier=self._earlier())
        self._offer = offer
        self._phrase = offer.phrase() if self._settings.phrases and not instead else None
        offer.when_answered(self._on_answer)
        return offer
