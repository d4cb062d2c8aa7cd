"""The list on show for a buffer's cursor. It changes when the text does, and hardly otherwise."""

from collections.abc import Callable

from core.offer import Offer
from core.reading.context import end_of_word
from core.session import Session
from core.suggestion import Suggestion
from models.errors import ForewordError
from tui.screen.services import Services
from tui.screen.text.buffer import Buffer, Revision

FREEZE_SECONDS = 0.25  # after a key; from then on a slow hand finds the word that it aimed at
Lister = Callable[..., Offer]  # a session's `suggest`, `endings` or `replacements`


class Suggester:
    """Predicts for a buffer when asked, so that a burst of letters predicts only once."""

    def __init__(
        self, session: Session, buffer: Buffer, services: Services, earlier: Callable[[], str]
    ) -> None:
        self._session = session
        self._buffer = buffer
        self._services = services
        self._notices = services.notices
        self._earlier = earlier
        self._revision: Revision | None = None
        self._policy = session.policy
        self._offer: Offer | None = None
        self._phrase: Suggestion | None = None
        self._changed_at = 0.0
        self._instead: Lister | None = None
        self._instead_at: Revision | None = None

    def offer(self) -> Offer:
        """The offer for the text and the cursor as they are now."""
        revision, policy = self._buffer.revision, self._session.policy
        if (revision, policy) != (self._revision, self._policy):
            self._revision = revision
            self._policy = policy
            self._offer = None
            self._changed_at = self._session.clock()
        return self._offer or self._predict()

    def listed(self) -> list[Suggestion]:
        """The words on show."""
        return self.offer().suggestions

    def phrase(self) -> Suggestion | None:
        """The phrase on show, if there is one."""
        self.offer()
        return self._phrase

    def list_endings(self) -> None:
        """Go to the end of the word at or before the cursor, and list its other forms."""
        buffer = self._buffer
        end = end_of_word(buffer.place)
        if end is None:
            raise ForewordError("There is no word here")
        buffer.move(end)
        self.list_instead(self._session.endings)
        if not self.listed():
            self.list_instead(None)
            raise ForewordError("No other ending is known")

    def list_instead(self, lister: Lister | None) -> None:
        """List other words than the usual ones, until the cursor or the text changes."""
        self._instead = lister
        self._instead_at = self._buffer.revision
        self._offer = None

    def lists(self, lister: Lister) -> bool:
        """Whether the list on show came from `lister`, by way of `list_instead`."""
        return self._other_lister() == lister

    def refresh(self) -> None:
        """Predict again, though the text is the same."""
        self._offer = None

    def _other_lister(self) -> Lister | None:
        return self._instead if self._instead_at == self._buffer.revision else None

    def _predict(self) -> Offer:
        buffer, settings = self._buffer, self._services.settings
        count = settings.suggestions if buffer.cursor == buffer.caret.anchor else 0
        instead = self._other_lister()
        offer = (instead or self._session.suggest)(buffer.place, count, earlier=self._earlier())
        self._offer = offer
        self._phrase = offer.phrase() if settings.phrases and not instead else None
        offer.when_answered(lambda: self._notices.later(self._refine))
        return offer

    def _refine(self) -> None:
        """Use an answer from the background. A late one waits for the next key."""
        is_in_time = self._session.clock() - self._changed_at < FREEZE_SECONDS
        if is_in_time and not self._notices.dialog:  # a menu's words stay as they are shown
            self.refresh()
