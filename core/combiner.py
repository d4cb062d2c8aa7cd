"""Putting the sources on one scale. The work is done once a word; letters only narrow it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Protocol

import numpy as np

from core.context import Passage
from core.selection.selector import Selector
from core.sources.backoff import Backoff
from core.suggestion import Finding
from models.folder import Array
from models.ngrams.tables import History


class Reweighter(Protocol):
    """A source that multiplies the n-grams' probabilities."""

    name: str

    def factors(self, passage: Passage) -> Array | None:
        """A factor for every token, on any scale, or None for no opinion."""

    def findings(self, passage: Passage, selector: Selector) -> list[Finding]: ...


@dataclass
class Forecast:
    """All that is known about one word before its first letter."""

    history: History
    factors: dict[str, Array] = field(default_factory=dict)  # each keeps the total at one


class Combiner:
    def __init__(self, backoff: Backoff, reweighters: Sequence[Reweighter]) -> None:
        self.backoff = backoff
        self.reweighters = reweighters
        self.forecast = lru_cache(maxsize=2)(self._forecast)

    def scores(self, forecast: Forecast, prefix: str, span: slice) -> Array:
        """The scores of the words that start with `prefix`, whose ids are `span`."""
        scores = self.backoff.scores(forecast.history, prefix)
        for factors in forecast.factors.values():
            scores = scores * factors[span]
        return scores

    def _forecast(self, passage: Passage) -> Forecast:
        forecast = Forecast(self.backoff.history(passage))
        probabilities = self.backoff.scores(forecast.history)
        for source in self.reweighters:
            factors = source.factors(passage)
            if factors is not None:
                factors = factors / np.dot(probabilities, factors)
                probabilities = probabilities * factors
                forecast.factors[source.name] = factors
        return forecast
