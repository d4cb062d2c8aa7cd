"""The list on show for a buffer's cursor. It changes when the text does, and hardly otherwise."""

from collections.abc import Callable
from functools import partial

from core.offer import Offer
from core.phrases.choice import Chosen, choose
from core.phrases.phrase import LIKELY
from core.phrases.search import LEAST_PROBABILITY
from core.prediction.lookahead import Steps
from core.reading.context import end_of_word
from core.session import Session
from core.suggestion import Suggestion
from core.talk.places import SENTENCES
from models.errors import ForewordError
from tui.screen.services import Services
from tui.screen.text.buffer import Buffer, Revision

FREEZE_SECONDS = 0.25  # after a key; from then on a slow hand finds the word that it aimed at
WAIT_SECONDS = 0.2  # after a key; from then on, phrases are sought without the large model
Lister = Callable[..., Offer]  # a session's `suggest`, or another with its arguments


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
        self._phrases: list[Chosen] = []
        self._looked_from: Offer | None = None
        self.are_phrases_late = False  # so that they may only fill places that are empty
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

    def phrases(self) -> list[Chosen]:
        """The phrases for the list, best first. They come once, a moment after its words."""
        self.look_ahead()
        return self._phrases

    def look_ahead(self) -> None:
        """Use the time until the next key for the list's phrases, and for the lists after it."""
        offer = self.offer()
        if offer is not self._looked_from:
            self._looked_from = offer
            self._phrases = []
            if not self._other_lister():
                self._notices.in_idle_time(
                    self._steps_ahead(offer), partial(self._is_current, offer)
                )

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
        offer.when_answered(lambda: self._notices.later(self._refine))
        return offer

    def _refine(self) -> None:
        """Use an answer from the background. A late one waits for the next key."""
        if self._is_within(FREEZE_SECONDS) and not self._notices.dialog:  # a menu's words stay
            self.refresh()

    def _steps_ahead(self, offer: Offer) -> Steps:
        while offer.is_awaiting_answer and self._is_within(FREEZE_SECONDS):
            yield True  # an answer would bring another list
        yield from offer.read_ahead()
        settings = self._services.settings
        if settings.phrases:
            # With switches, a phrase is shown only at the cursor.
            least = LEAST_PROBABILITY if settings.switches == "off" else LIKELY
            found = yield from offer.search_phrases(least, partial(self._is_within, WAIT_SECONDS))
            self._phrases = choose(found, SENTENCES)  # no mode has more places
            self.are_phrases_late = not self._is_within(FREEZE_SECONDS)
            if self._phrases:
                self._notices.redraw()
        yield from offer.prepare_next_keys()

    def _is_current(self, offer: Offer) -> bool:
        return offer is self._offer and self._revision == self._buffer.revision

    def _is_within(self, seconds: float) -> bool:
        """Whether fewer than so many seconds have passed since the last key."""
        return self._session.clock() - self._changed_at < seconds
