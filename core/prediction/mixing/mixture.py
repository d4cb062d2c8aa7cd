"""The one mixer: score = (base × each factor + each source's share) / the sum of the weights.

A fit to the words that follow the cursor multiplies all of that, and is scaled to keep the sum.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from math import exp, log, prod
from operator import mul
from typing import NamedTuple

import numpy as np

from core.prediction.mixing.adapted import LIKELY, Adapted
from core.prediction.mixing.evidence import UNFITTED, Evidence, SourceWeights
from models.folder import Array, Ids
from models.vocabulary import UNKNOWN_ID

Said = Sequence[tuple[str, Evidence]]  # each with its source's name


class Weighting(NamedTuple):
    """What the weight of one piece of evidence depends on."""

    source: str
    kind: str
    features: Sequence[float]


class Share(NamedTuple):
    """One piece of evidence, with its part of the whole."""

    source: str
    evidence: Evidence
    weight: float


def weigh(parts: Sequence[Weighting], weights: Mapping[str, SourceWeights]) -> list[float]:
    """The weight of each piece of evidence, where the base's is 1."""
    alone = [exp(sum(map(mul, weights[each.source][each.kind], each.features))) for each in parts]
    totals: dict[str, float] = defaultdict(float)
    for part, weight in zip(parts, alone, strict=True):
        totals[part.source] += weight
    adjusted = dict(totals)
    fitted = dict.fromkeys(part.source for part in parts if part.kind != UNFITTED)
    for other in fitted:  # in their order, so that each adjustment builds on the one before
        for source, total in adjusted.items():
            if beside := weights[source].get(f"beside {other}"):
                adjusted[source] = exp(beside[0] + beside[1] * log(total))
    return [
        weight * adjusted[part.source] / totals[part.source]
        for part, weight in zip(parts, alone, strict=True)
    ]


class Mixture:
    """Every word's score at one place, before any of its letters are typed."""

    def __init__(
        self,
        adapted: Adapted,
        said: Said,
        weights: Mapping[str, SourceWeights],
        fits: Mapping[str, Array],
    ) -> None:
        self.adapted, self.said, self._weights = adapted, said, weights
        weighed = weigh([Weighting(name, each.kind, each.features) for name, each in said], weights)
        self.base_weight = 1 / (1 + sum(weighed))
        self.shares = [
            Share(source, evidence, weight * self.base_weight)
            for (source, evidence), weight in zip(said, weighed, strict=True)
        ]
        self._on_demand = [(s.evidence.at, s.weight) for s in self.shares if s.evidence.at]
        self._without_on_demand = self._sum_listed_shares()
        self._novel: dict[str, dict[str, float]] = {}  # by prefix
        self._fits: dict[str, Array] = {}
        for source, fit in fits.items():
            self._fits[source] = fit / np.float32(self._mean_of(fit))

    def including(self, more: Said) -> "Mixture":
        """This mixture with some evidence that has come late."""
        return Mixture(self.adapted, [*self.said, *more], self._weights, self._fits)

    def at(self, ids: Ids) -> Array:
        """The scores of some known words. The array must not be changed."""
        scores: Array = self._without_on_demand[ids]
        for probabilities_at, weight in self._on_demand:
            scores = scores + probabilities_at(ids) * np.float32(weight)
        for fit in self._fits.values():
            scores = scores * fit[ids]
        return scores

    def score(self, word_id: int) -> float:
        """The score of one known word."""
        return float(self.at(slice(word_id, word_id + 1))[0])

    def novel(self, prefix: str) -> dict[str, float]:
        """The scores of the words that start with a prefix and that the model lacks."""
        if prefix not in self._novel:
            scores: dict[str, float] = {}
            for share in self.shares:
                if share.evidence.novel or share.evidence.novel_by_prefix:
                    weight = share.weight * self._novel_fit
                    for word, probability in share.evidence.novel_starting(prefix).items():
                        scores[word] = scores.get(word, 0) + weight * probability
            self._novel[prefix] = scores
        return self._novel[prefix]

    @cached_property
    def everything(self) -> Array:
        """The score of every known word. It is slow."""
        return self.at(slice(None))

    @cached_property
    def likely(self) -> tuple[Array, Array]:
        """The ids and scores of the known words that could lead a list with no letter typed."""
        ids = self._is_likely(self._fits.values()).nonzero()[0]
        return ids, self.at(ids)

    @cached_property
    def users_ids(self) -> Array:
        """The ids of known words that the user has written, here or before. Some may recur."""
        listed = [e.ids for _, e in self.said if e.is_users and not isinstance(e.ids, slice)]
        return np.concatenate([np.zeros(0, np.intp), *listed])

    def fits_of(self, word_id: int | None) -> dict[str, float]:
        """How well a word fits what follows, by source. A novel word fits as `unk` does."""
        return {name: fit.item(word_id or UNKNOWN_ID) for name, fit in self._fits.items()}

    def source_weights(self) -> dict[str, float]:
        """Each source's part of the whole."""
        weights = dict.fromkeys((share.source for share in self.shares), 0.0)
        for share in self.shares:
            weights[share.source] += share.weight
        return weights

    def shares_of(self, word: str, word_id: int | None, prefix: str) -> dict[str, float]:
        """What each source adds to the score of one word, which has an id unless it is novel."""
        parts = dict.fromkeys(self.source_weights(), 0.0)
        for share in self.shares:
            parts[share.source] += share.weight * share.evidence.probability(word, word_id, prefix)
        return parts

    @cached_property
    def _novel_fit(self) -> float:
        return prod(self.fits_of(None).values())

    def _is_likely(self, fits: Iterable[Array]) -> Array:
        is_likely: Array = self.adapted.is_likely.copy()
        for share in self.shares:
            is_likely[share.evidence.ids_above(2 * LIKELY / share.weight)] = True
        for fit in fits:
            is_likely |= self.adapted.base * fit > LIKELY
        return is_likely

    def _mean_of(self, fit: Array) -> float:
        """The mean of a fit under the scores so far. The base stands in for the unlikely words."""
        is_likely = self._is_likely([fit])
        ids = is_likely.nonzero()[0]
        scores, unlikely = self.at(ids), np.where(is_likely, 0, self.adapted.scores)
        novel = sum(share.weight * sum(share.evidence.novel.values()) for share in self.shares)
        rest = max(1 - scores.sum() - novel, 0) / max(unlikely.sum(), LIKELY)
        return float(scores @ fit[ids] + novel * fit[UNKNOWN_ID] + rest * (unlikely @ fit))

    def _sum_listed_shares(self) -> Array:
        if not self.shares:
            return self.adapted.scores
        scores: Array = self.adapted.scores * np.float32(self.base_weight)
        for share in self.shares:
            evidence = share.evidence
            if not evidence.at:
                scores[evidence.ids] += evidence.probabilities * np.float32(share.weight)
        return scores
