"""Putting the sources on one scale, once a word."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from core.context import Passage
from core.document import DocumentReader
from core.forecast import Forecast, Share
from core.selection.selector import Selector
from core.sources.backoff import Backoff
from core.sources.evidence import Evidence
from core.suggestion import Finding
from core.weights import Weights
from models.folder import Array


class Reweighter(Protocol):
    """A source that multiplies the n-grams' probabilities."""

    name: str

    def factors(self, passage: Passage) -> Array | None:
        """A factor for every token, on any scale, or None for no opinion."""

    def findings(self, passage: Passage, selector: Selector) -> list[Finding]: ...


class Witness(Protocol):
    """A source with n-grams of its own, which are mixed in."""

    name: str

    def evidence(self, passage: Passage, adapted: Array) -> Iterable[Evidence]: ...


@dataclass(frozen=True)
class Combiner:
    backoff: Backoff
    reader: DocumentReader
    reweighters: Sequence[Reweighter]
    witnesses: Sequence[Witness]
    weights: Weights

    def forecast(self, passage: Passage) -> Forecast:
        history = self.backoff.history(self.reader.read(passage))
        forecast = Forecast(self.backoff, history, self.reader.word, self.backoff.scores(history))
        for source in self.reweighters:
            if (factors := source.factors(passage)) is not None:
                factors /= np.dot(forecast.adapted, factors)
                forecast.adapted = forecast.adapted * factors
                forecast.factors[source.name] = factors
        best = float(forecast.adapted.max())
        weighed = [
            (witness.name, evidence, self.weights.of(witness.name, evidence, best))
            for witness in self.witnesses
            for evidence in witness.evidence(passage, forecast.adapted)
        ]
        forecast.weight = 1 / (1 + sum(weight for *_, weight in weighed))
        for name, evidence, weight in weighed:
            weight *= forecast.weight
            forecast.shares.append(
                Share(name, weight, evidence.ids, weight * evidence.probabilities)
            )
            if evidence.complete:
                forecast.completers.append((name, weight, evidence.complete))
        return forecast
