"""The one mixer: score = (base × each factor + each source's share) / the sum of the weights.

A fit, to the words that follow, multiplies all of that.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from math import exp, log, prod
from operator import mul
from typing import NamedTuple

import numpy as np

from core.mixing.adapted import LIKELY, Adapted, Ids
from core.mixing.evidence import Evidence, Trust
from models.folder import Array
from models.vocabulary import UNKNOWN_ID

Said = Sequence[tuple[str, Evidence]]  # each with its source's name
Weighable = tuple[str, str, Sequence[float]]  # a source's name, a kind and its features


class Share(NamedTuple):
    source: str
    evidence: Evidence
    weight: float


def weigh(parts: Sequence[Weighable], trust: Mapping[str, Trust]) -> list[float]:
    """The weight of each piece of evidence, where the base's is 1."""
    weights = [
        exp(sum(map(mul, trust[source][kind], features))) for source, kind, features in parts
    ]
    totals: dict[str, float] = defaultdict(float)
    for part, weight in zip(parts, weights, strict=True):
        totals[part[0]] += weight
    scaled = dict(totals)
    for other in totals:  # in their order, so that each adjustment builds on the one before
        for source, total in scaled.items():
            if beside := trust[source].get(f"beside {other}"):
                scaled[source] = exp(beside[0] + beside[1] * log(total))
    return [w * scaled[part[0]] / totals[part[0]] for part, w in zip(parts, weights, strict=True)]


class Mixture:
    """All that is known about one word. Its letters only narrow it."""

    def __init__(
        self, adapted: Adapted, said: Said, trust: Mapping[str, Trust], fits: Mapping[str, Array]
    ) -> None:
        self.adapted, self.said, self._trust, self._fits = adapted, said, trust, fits
        weights = weigh([(source, each.kind, each.features) for source, each in said], trust)
        self._novel_fit = prod(self.fits_of(None).values())
        self.base_weight = 1 / (1 + sum(weights))
        self.shares = [
            Share(source, evidence, weight * self.base_weight)
            for (source, evidence), weight in zip(said, weights, strict=True)
        ]

    def including(self, more: Said) -> "Mixture":
        return Mixture(self.adapted, [*self.said, *more], self._trust, self._fits)

    def at(self, ids: Ids) -> Array:
        """The scores of known words."""
        scores = self.adapted.at(ids)
        return self._with_shares(scores, ids) if self.shares or self._fits else scores

    def fits_of(self, index: int | None) -> dict[str, float]:
        """Any novel word fits as `unk` does."""
        return {name: fit.item(index or UNKNOWN_ID) for name, fit in self._fits.items()}

    @cached_property
    def everything(self) -> Array:
        return self.at(slice(None))

    @cached_property
    def likely(self) -> tuple[Array, Array]:
        """The ids and scores of the known words that could lead a list with no letter typed."""
        ids, scores = self.adapted.likely, self.adapted.likely_scores
        if not (self.shares or self._fits):
            return ids, scores
        more = np.concatenate(
            [e.ids_above(2 * LIKELY / weight) for _, e, weight in self.shares]
            + [np.flatnonzero(self.adapted.base * fit > LIKELY) for fit in self._fits.values()]
        )
        more = np.array(list(set(more[~self.adapted.is_likely[more]].tolist())), np.intp)
        ids, scores = np.concatenate([ids, more]), np.concatenate([scores, self.adapted.at(more)])
        return ids, self._with_shares(scores, ids)

    @cached_property
    def listed_novel(self) -> dict[str, float]:
        scores: dict[str, float] = {}
        for share in self.shares:
            weight = share.weight * self._novel_fit
            for word, probability in share.evidence.novel.items():
                scores[word] = scores.get(word, 0) + weight * probability
        return scores

    def novel(self, prefix: str) -> dict[str, float]:
        """The scores of the words that start with `prefix` and that the model lacks."""
        found = {word: p for word, p in self.listed_novel.items() if word.startswith(prefix)}
        for _, evidence, weight in self.shares if prefix else ():
            if evidence.complete:
                scale = weight * self._novel_fit
                found = {word: scale * p for word, p in evidence.complete(prefix).items()} | found
        return found

    @cached_property
    def vouched_for(self) -> Array:
        """The ids of known words that the user has written, here or before. Some may recur."""
        listed = [e.ids for _, e in self.said if e.is_users and not isinstance(e.ids, slice)]
        return np.concatenate([np.zeros(0, np.intp), *listed])

    def source_weights(self) -> dict[str, float]:
        weights = dict.fromkeys((share.source for share in self.shares), 0.0)
        for share in self.shares:
            weights[share.source] += share.weight
        return weights

    def shares_of(self, word: str, index: int | None, prefix: str) -> dict[str, float]:
        """What each source adds to the score of one word, which has an id unless it is novel."""
        parts = dict.fromkeys(self.source_weights(), 0.0)
        for source, evidence, weight in self.shares:
            parts[source] += weight * evidence.of(word, index)
            if index is None and prefix and evidence.complete and word not in self.listed_novel:
                parts[source] += weight * evidence.complete(prefix).get(word, 0)
        return parts

    def _with_shares(self, adapted: Array, ids: Ids) -> Array:
        scores: Array = adapted * np.float32(self.base_weight) + self._added[ids]
        for _, evidence, weight in self.shares:
            if evidence.at:
                scores += evidence.at(ids) * np.float32(weight)
        for fit in self._fits.values():
            scores *= fit[ids]
        return scores

    @cached_property
    def _added(self) -> Array:
        added = np.zeros(len(self.adapted.base), np.float32)
        for _, evidence, weight in self.shares:
            if not evidence.at:
                added[evidence.ids] += evidence.probabilities * np.float32(weight)
        return added
