"""The n-grams' probabilities times each source's factor, for only the words asked about."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from models.folder import Array

Ids = Array | slice

LIKELY = 6e-5  # about a thousand words pass this, and hold most of the probability
SAMPLED = 500  # of the rest stand for them all in a sum
EXACT_BELOW = 10_000  # words; a vocabulary this small is summed whole


class Factor(NamedTuple):
    at: Callable[[Ids], Array]  # on any scale
    lifts: Array | None = None  # the ids of unlikely words that it may make likely


class Sample(NamedTuple):
    """Words drawn evenly by their probability with no history, and what each one stands for."""

    ids: Array
    weights: Array

    @classmethod
    def of(cls, unigrams: Array) -> "Sample":
        chances = np.minimum(unigrams, LIKELY)
        sums = chances.cumsum(dtype=float)
        ids = sums.searchsorted((np.arange(SAMPLED) + 0.5) / SAMPLED * sums[-1])
        return cls(ids, 1 / chances[ids])


class Adapted:
    """Each factor is scaled so that the probabilities still sum to one."""

    def __init__(self, base: Array, factors: Mapping[str, Factor], sample: Sample) -> None:
        self.base, self._factors = base, factors
        self.factor_names = list(factors)
        self._scales: dict[str, np.float32] = {}
        is_likely = base > (LIKELY if len(base) >= EXACT_BELOW else 0)
        for factor in factors.values():
            if factor.lifts is not None:
                is_likely[factor.lifts] = True
        self.is_likely, self.likely = is_likely, is_likely.nonzero()[0]
        self.likely_scores = self._scale(sample) if factors else base[self.likely]
        self.best = float(self.likely_scores.max(initial=LIKELY))

    def at(self, ids: Ids) -> Array:
        scores: Array = self.base[ids]
        for factors in self.factors_at(ids).values():
            scores = scores * factors
        return scores

    def factors_at(self, ids: Ids) -> dict[str, Array]:
        return {name: each.at(ids) * self._scales[name] for name, each in self._factors.items()}

    def factor_at(self, name: str, ids: Ids) -> Array | None:
        """One source's factor, if it has given one."""
        return self._factors[name].at(ids) * self._scales[name] if name in self._factors else None

    def _scale(self, sample: Sample) -> Array:
        count, ids = len(self.likely), np.concatenate([self.likely, sample.ids])
        mass: Array = self.base[ids]
        mass[count:] *= sample.weights * ~self.is_likely[sample.ids]
        if sampled := mass[count:].sum():
            mass[count:] *= max(1 - mass[:count].sum(), 0) / sampled
        for name, factor in self._factors.items():
            mass *= factor.at(ids)
            self._scales[name] = 1 / mass.sum()
            mass *= self._scales[name]
        return mass[:count]
