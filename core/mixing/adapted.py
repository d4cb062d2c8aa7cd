"""The n-grams' probabilities times each source's factor, for only the words asked about."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from models.folder import Array

Ids = Array | slice

LIKELY = 1.5e-5  # a few thousand words pass this, and hold most of the probability
SAMPLED = 1500  # of the rest stand for them all in a sum
EXACT_BELOW = 10_000  # words; a vocabulary this small is summed whole


class Factor(NamedTuple):
    at: Callable[[Ids], Array]  # on any scale
    lifts: Array | None = None  # by id: whether it may make an unlikely word a likely one


class Adapted:
    """Each factor is scaled so that the probabilities still sum to one."""

    def __init__(self, base: Array, factors: Mapping[str, Factor]) -> None:
        self.base, self._factors = base, factors
        self._scales: dict[str, np.float32] = {}
        is_likely = base > (LIKELY if len(base) >= EXACT_BELOW else 0)
        for factor in factors.values():
            if factor.lifts is not None:
                is_likely |= factor.lifts
        self.is_likely, self.likely = is_likely, np.flatnonzero(is_likely)
        self.likely_scores = self._scale() if factors else base[self.likely]
        self.best = float(self.likely_scores.max(initial=LIKELY))

    def at(self, ids: Ids) -> Array:
        scores: Array = self.base[ids]
        for factors in self.factors_at(ids).values():
            scores = scores * factors
        return scores

    def factors_at(self, ids: Ids) -> dict[str, Array]:
        return {name: each.at(ids) * self._scales[name] for name, each in self._factors.items()}

    def _scale(self) -> Array:
        stride, count = max(len(self.base) // SAMPLED, 1), len(self.likely)
        ids = np.concatenate([self.likely, np.flatnonzero(~self.is_likely[::stride]) * stride])
        mass: Array = self.base[ids]
        if sampled := mass[count:].sum():
            mass[count:] *= max(self.base.sum() - mass[:count].sum(), 0) / sampled
        for name, factor in self._factors.items():
            mass *= factor.at(ids)
            self._scales[name] = 1 / mass.sum()
            mass *= self._scales[name]
        return mass[:count]
