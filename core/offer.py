"""A list of suggestions, which can answer questions about itself."""

import threading
from collections.abc import Callable, Generator, Set

from core.editing.place import Place
from core.learning.store import checked_word
from core.phrases.choice import choose
from core.phrases.phrase import Phrase
from core.phrases.search import LEAST_PROBABILITY, search
from core.prediction.explanation import Explainer
from core.prediction.lookahead import Result, Steps, Work
from core.prediction.next_keys import next_key_scores
from core.prediction.prediction import Prediction
from core.prediction.preparation import prepare_next_keys
from core.prediction.sources.style import StyleSource
from core.suggestion import Breakdown, BreakdownRow, Standing, Suggestion
from models.language import Language
from models.text.tokens import WORD, fold


class Offer:
    """What a session suggests at one place. Any thread may call it, whatever was asked since."""

    def __init__(self, place: Place, prediction: Prediction, lock: threading.Lock) -> None:
        self.place = place
        self.suggestions = prediction.suggestions
        self.prediction = prediction  # for measuring and tuning; a front end needs none of it
        self._context, self._situation = prediction.context, prediction.situation
        self._inbox = prediction.situation.inbox
        self._answers_seen = prediction.answers_used
        self._lock = lock  # the session's, since answering may work on its sources

    @property
    def prefix(self) -> str:
        """The letters that have been typed of the word."""
        return self._context.prefix

    @property
    def folded_prefix(self) -> str:
        return self._context.folded_prefix

    @property
    def language(self) -> Language:
        return self.prediction.model.language

    @property
    def starts_sentence(self) -> bool:
        """Whether the word is the first of a sentence."""
        return self._situation.surroundings.starts_sentence

    @property
    def is_awaiting_answer(self) -> bool:
        """Whether the large model has been asked, and has yet to answer."""
        return self._inbox.is_awaited

    @property
    def is_outdated(self) -> bool:
        """Whether the large model has answered since this offer was made."""
        return len(self._inbox.answers) > self._answers_seen

    def when_answered(self, listener: Callable[[], object]) -> None:
        """Have a function called, from any thread, when asking again would give a better offer."""
        self._inbox.listen(listener, self._answers_seen)

    def is_for_same_word(self, other: "Offer") -> bool:
        """Whether two offers differ only in the letters typed."""
        return self._situation is other._situation

    def read_ahead(self) -> Steps:
        """Have the large model read the listed words, so that the next list need not wait."""
        letters = len(self.prefix)
        listed = [each.text for each in self.suggestions if each.replaces == letters]
        return self._locked(self.prediction.lookahead.read_ahead(listed))

    def prepare_next_keys(self) -> Steps:
        """Do most of the work for the likeliest next keys. It changes no list."""
        return self._locked(prepare_next_keys(self.prediction))

    def search_phrases(
        self, least: float = LEAST_PROBABILITY, may_wait: Callable[[], bool] = lambda: True
    ) -> Generator[bool, None, list[Phrase]]:
        """Find, in `Steps`, the phrases that have at least some probability.

        The large model has its say in each word for as long as the search `may_wait` for it.
        """
        return self._locked(search(self.prediction, least, may_wait))

    def phrases(self, count: int) -> list[Phrase]:
        """The best phrases, found at once. It is not for a large model that answers later."""
        if not count:
            return []
        work = Work(self.search_phrases())
        for _ in work:
            pass
        return [each.phrase for each in choose(work.result, count)]

    def prefix_probability(self) -> float:
        """The probability that a word here starts with the letters typed."""
        with self._lock:
            return self.prediction.ranker.completions(self._context).total()

    def allows(self, text: str) -> bool:
        """Whether a text has no word that is blocked, or that safe mode keeps out."""
        filters = self.prediction.ranker.filters
        with self._lock:
            return not any(
                filters.blocks(w) or filters.censors(w) for w in WORD.findall(fold(text))
            )

    def next_keys(self, skipped: Set[str]) -> dict[str, float]:
        """A score for each key that could be typed next, as `next_key_scores` describes."""
        with self._lock:
            return next_key_scores(self.prediction, skipped)

    def style(self) -> str | None:
        """The document's style, if it is pinned or there is enough to go on."""
        for source in self.prediction.sources:
            if isinstance(source, StyleSource):
                with self._lock:
                    return source.detected(self._situation)
        return None

    def explain(self) -> Breakdown:
        """How each listed word was scored."""
        with self._lock:
            return Explainer(self.prediction).breakdown()

    def row(self, suggestion: Suggestion) -> BreakdownRow:
        """How one listed word was scored."""
        with self._lock:
            return Explainer(self.prediction).row(suggestion)

    def standing(self, word: str) -> Standing:
        """Why any word is listed where it is, or is not."""
        with self._lock:
            return Explainer(self.prediction).standing(checked_word(word))

    def meanings(self) -> dict[str, str]:
        """What each source says of a word, by its name."""
        return {source.name: source.meaning for source in self.prediction.sources}

    def _locked(self, steps: Generator[bool, None, Result]) -> Generator[bool, None, Result]:
        """The same steps, each with the lock held."""
        while True:
            try:
                with self._lock:
                    is_waiting = next(steps)
            except StopIteration as end:
                result: Result = end.value
                return result
            yield is_waiting
