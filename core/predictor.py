"""The predictor that the editor and every command share. Asking it changes nothing."""

from collections.abc import Iterator
from functools import lru_cache

from core.context import Context, Passage
from core.explaining import explain
from core.learning.store import WordStore
from core.methods import Method, assemble
from core.outlook import Outlook
from core.selection.case_habits import CaseHabits
from core.selection.selector import Selector
from core.sources.style import Style
from core.suggestion import Breakdown, Suggestion
from models.model import Model


class Predictor:
    def __init__(
        self, model: Model, method: Method, selector: Selector, store: WordStore | None = None
    ) -> None:
        self.model = model
        self.method = method
        self.selector = selector
        self.store = store
        self.combiner = assemble(model, method, store)
        self.style = next((s for s in self.combiner.reweighters if isinstance(s, Style)), None)
        self.outlook = lru_cache(maxsize=2)(self._outlook)
        self._store_version: object = None

    def suggest(self, context: Context, n: int) -> list[Suggestion]:
        """The best `n` that may be shown."""
        return [each for each in self._ranked(context, n) if not each.censored]

    def explain(self, context: Context, n: int) -> Breakdown:
        """The same words and how they were scored, with the censored ones in their places."""
        return explain(self, context, self._ranked(context, n))

    def pin_style(self, name: str | None) -> None:
        if self.style:
            self.style.pin(name)
            self.outlook.cache_clear()

    def _ranked(self, context: Context, n: int) -> list[Suggestion]:
        if not (context.predictable and n):
            return []
        self._notice_store_changes()
        ranked = list(_first(self.outlook(context.passage).suggestions(context, n), n))
        if expansion := self.selector.expansion(context):
            # Typed in full it leads; until then it takes the last place, but never the top word's.
            is_whole = expansion.word == context.folded_prefix
            if is_whole or n > 1 or not ranked:
                ranked = list(_first(iter(ranked), n - 1))
                ranked.insert(0 if is_whole else len(ranked), expansion)
        return ranked

    def _notice_store_changes(self) -> None:
        if self.store and (version := self.store.version()) != self._store_version:
            self._store_version = version
            self.selector.block(self.store.blocked())
            self.outlook.cache_clear()

    def _outlook(self, passage: Passage) -> Outlook:
        reader, uses = self.combiner.reader, self.method.uses
        view = reader.read(passage) if self.combiner.witnesses or uses("case") else None
        habits = None
        if view and uses("case"):
            store = self.store if uses("you") else None
            habits = CaseHabits(self.model.vocabulary, reader, view, store)
        forecast = self.combiner.forecast(passage)
        return Outlook(self.model, self.selector, forecast, view, habits, uses("spelling"))


def _first(suggestions: Iterator[Suggestion], count: int) -> Iterator[Suggestion]:
    """Until `count` have come that are not censored."""
    while count and (suggestion := next(suggestions, None)):
        yield suggestion
        count -= not suggestion.censored
