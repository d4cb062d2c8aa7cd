"""The predictor that the editor and every command share. Asking it changes nothing."""

from collections.abc import Iterator
from itertools import islice

from core.context import Context
from core.selection.ranking import best_first
from core.selection.selector import Selector
from core.sources.backoff import Backoff
from core.suggestion import Breakdown, Explanation, Suggestion
from models.model import Model
from models.ngrams.stupid_backoff import StupidBackoff, match
from models.text.tokens import fold

METHODS = ("backoff",)
DEFAULT_METHOD = "backoff"
SPARE = 6  # candidates sorted beyond those asked for, since the selector drops some


class Predictor:
    def __init__(self, model: Model, method: str, selector: Selector) -> None:
        self.model = model
        self.method = method
        self.selector = selector
        self.backoff = Backoff(StupidBackoff(model.ngrams), model.vocabulary)

    def suggest(self, context: Context, n: int) -> list[Suggestion]:
        """The best `n` words that may be shown."""
        allowed = (each for each in self._candidates(context, n) if not each.censored)
        return list(islice(allowed, n))

    def explain(self, context: Context, n: int) -> Breakdown:
        """The same words and how they were scored, with the censored ones in their places."""
        suggestions: list[Suggestion] = []
        for suggestion in self._candidates(context, n):
            if n == 0:
                break
            suggestions.append(suggestion)
            n -= not suggestion.censored
        ids = self.model.vocabulary.ids(each.word for each in suggestions)
        matches = match(self.model.ngrams, self.backoff.history(context.passage), list(ids))
        return Breakdown(
            self.method,
            [self.selector.fit_to_show(fold(token)) for token in context.passage.recent],
            [Explanation(s, m, m.score) for s, m in zip(suggestions, matches, strict=True)],
        )

    def _candidates(self, context: Context, n: int) -> Iterator[Suggestion]:
        if not context.predictable:
            return iter(())
        vocabulary, prefix = self.model.vocabulary, context.folded_prefix
        scores = self.backoff.scores(self.backoff.history(context.passage), prefix)
        ranked = (
            (word := vocabulary.words[index], vocabulary.usual_form(word), score)
            for index, score in best_first(scores, vocabulary.span(prefix).start, n + SPARE)
        )
        return self.selector.select(context, ranked)
