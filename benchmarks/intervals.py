"""Keystroke savings with 95% intervals, by bootstrap over documents."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.simulation.ideal_typist import WordTally
from models.folder import Array

RESAMPLES = 2000
SEED = 1


@dataclass(frozen=True)
class Estimate:
    """A figure, with the ends of its 95% interval."""

    value: float
    low: float
    high: float

    def __format__(self, sign: str) -> str:
        return f"{self.value:{sign}.2f} [{self.low:{sign}.2f}, {self.high:{sign}.2f}]"


def savings(tallies: Sequence[WordTally]) -> Estimate:
    """The mean savings over kinds of text, which have one tally each."""
    return _estimate(_resampled(tallies))


def gain(tallies: Sequence[WordTally], baseline: Sequence[WordTally]) -> Estimate:
    """The savings over a baseline. Both sides are resampled with the same documents."""
    return _estimate(_resampled(tallies) - _resampled(baseline))


def _resampled(tallies: Sequence[WordTally]) -> Array:
    """The savings of the documents themselves, then of each resample."""
    random = np.random.default_rng(SEED)
    kinds = []
    for tally in tallies:
        size = len(tally.documents)
        draws = np.vstack([np.arange(size), random.integers(size, size=(RESAMPLES, size))])
        without, used = np.array(tally.documents)[draws].sum(axis=1).T
        kinds.append(100 * (1 - used / without))
    means: Array = np.mean(kinds, axis=0)
    return means


def _estimate(samples: Array) -> Estimate:
    return Estimate(samples[0], *np.percentile(samples[1:], [2.5, 97.5]))
