"""The work on one word, which lasts while its letters are typed."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from core.engine import Engine
from core.mixing.mixture import Said
from core.neural.inbox import Inbox
from core.ranking.filters import Rules
from core.ranking.ranker import Ranker
from core.ranking.shown import Shown
from core.reading.context import Context
from core.reading.document import Document
from core.sources.source import Situation
from core.suggestion import Suggestion
from core.writing.place import Place

Rank = Callable[[Ranker, Context, int], list[Suggestion]]


class Offer(NamedTuple):
    """A list of suggestions, with all that it was made from."""

    place: Place
    context: Context
    ranked: list[Suggestion]  # with the censored words in their places
    situation: Situation
    ranker: Ranker

    @property
    def suggestions(self) -> list[Suggestion]:
        return [each for each in self.ranked if not each.censored]


class WordInProgress:
    def __init__(
        self, engine: Engine, rules: Rules, document: Document, on_late: Callable[[], object]
    ) -> None:
        self.rules, self._engine = rules, engine
        base = engine.ngrams.scores(engine.ngrams.history(document.recent))
        self.situation = Situation(document, base, rules.policy, Inbox(on_late))
        self._mixture = engine.mix(self.situation)
        self._late: Said = []
        self._ranker = engine.ranker(rules, document, self._mixture)

    def offer(
        self, place: Place, context: Context, count: int, shown: Shown, now: float, slip: str
    ) -> Offer:
        """`slip` is the correction that the user once took for these letters, if any."""
        if context.predictable and count:
            self._take_in_late_evidence(context.folded_prefix)
            if context.prefix not in shown and not self.situation.inbox.is_in_use:
                self._catch_up(context, shown, now)
        memory = shown.before(context.prefix, now, self.rules.policy.fresh_seconds)
        ranked = self._ranker.rank(context, count, memory._replace(taken_before=slip))
        if count:
            shown.note(context.prefix, ranked, now, memory)
        return Offer(place, context, ranked, self.situation, self._ranker)

    def in_its_place(self, place: Place, context: Context, count: int, rank: Rank) -> Offer:
        """Other words for one that is whole."""
        self._take_in_late_evidence("")
        ranked = rank(self._ranker, context, count) if context.prefix and count else []
        return Offer(place, context, ranked, self.situation, self._ranker)

    def _take_in_late_evidence(self, prefix: str) -> None:
        late = [
            (source.name, evidence)
            for source in self._engine.active(self.rules.policy)
            if (evidence := source.late_evidence(self.situation, prefix, self._mixture))
        ]
        if late != self._late:
            self._late, mixture = late, self._mixture.including(late)
            self._ranker = self._engine.ranker(self.rules, self.situation.document, mixture)

    def _catch_up(self, context: Context, shown: Shown, now: float) -> None:
        """Find the top words of the lists that were skipped, so that the same text gives the same
        list however it was reached. With a late source that would mean a question a letter."""
        typed = (context.prefix[:length] for length in range(len(context.prefix)))
        for prefix in list(typed)[shown.letters_shown(context.prefix) :]:
            memory = shown.before(prefix, now, self.rules.policy.fresh_seconds)
            ranked = self._ranker.rank(replace(context, prefix=prefix), 1, memory)
            shown.note(prefix, ranked, now, memory)
