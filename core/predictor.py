"""The predictor that the editor and every command share. Asking it changes nothing."""

from collections.abc import Iterator
from itertools import islice

from core.context import Context
from core.methods import Method, assemble
from core.selection.ranking import best_first
from core.selection.selector import Selector
from core.sources.style import Style
from core.suggestion import Breakdown, Explanation, Suggestion
from models.model import Model
from models.ngrams.stupid_backoff import match
from models.text.tokens import fold

SPARE = 6  # candidates sorted beyond those asked for, since the selector drops some


class Predictor:
    def __init__(self, model: Model, method: Method, selector: Selector) -> None:
        self.model = model
        self.method = method
        self.selector = selector
        self.combiner = assemble(model, method)
        self.style = next((s for s in self.combiner.reweighters if isinstance(s, Style)), None)

    def pin_style(self, name: str | None) -> None:
        if self.style:
            self.style.pin(name)
            self.combiner.forecast.cache_clear()

    def suggest(self, context: Context, n: int) -> list[Suggestion]:
        """The best `n` words that may be shown."""
        allowed = (each for each in self._candidates(context, n) if not each.censored)
        return list(islice(allowed, n))

    def explain(self, context: Context, n: int) -> Breakdown:
        """The same words and how they were scored, with the censored ones in their places."""
        passage, vocabulary, combiner = context.passage, self.model.vocabulary, self.combiner
        suggestions: list[Suggestion] = []
        for suggestion in self._candidates(context, n):
            if n == 0:
                break
            suggestions.append(suggestion)
            n -= not suggestion.censored
        ids = vocabulary.ids(each.word for each in suggestions)
        matches = match(self.model.ngrams, vocabulary.ids(passage.recent), list(ids))
        forecast = combiner.forecast(passage)
        rows = []
        for suggestion, word, found in zip(suggestions, ids, matches, strict=True):
            if self.method.name == "backoff":
                rows.append(Explanation(suggestion, found, found.score))
                continue
            factors = {
                source.name: float(forecast.factors[source.name][word])
                if source.name in forecast.factors
                else 1.0
                for source in combiner.reweighters
            }
            base = float(combiner.backoff.scores(forecast.history)[word])
            rows.append(Explanation(suggestion, found, suggestion.score, base, factors))
        return Breakdown(
            self.method.name,
            [self.selector.fit_to_show(fold(token)) for token in passage.recent],
            rows,
            [f for source in combiner.reweighters for f in source.findings(passage, self.selector)],
        )

    def _candidates(self, context: Context, n: int) -> Iterator[Suggestion]:
        if not context.predictable:
            return iter(())
        vocabulary, prefix = self.model.vocabulary, context.folded_prefix
        span = vocabulary.span(prefix)
        scores = self.combiner.scores(self.combiner.forecast(context.passage), prefix, span)
        ranked = (
            (word := vocabulary.words[index], vocabulary.usual_form(word), score)
            for index, score in best_first(scores, span.start, n + SPARE)
        )
        return self.selector.select(context, ranked)
