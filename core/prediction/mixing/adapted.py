"""The n-grams' probabilities, times the factor that each source puts on them."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from models.folder import Array

LIKELY = 6e-5  # about a thousand words pass this, and hold most of the probability


class Factors:
    """Each source's factor by word id, and their product. They last for several words."""

    def __init__(self, by_source: Mapping[str, Array]) -> None:
        self.by_source = by_source
        self.product = self.raised(dict.fromkeys(by_source, 1.0))

    def are(self, by_source: Mapping[str, Array]) -> bool:
        """Whether these are the very same arrays, so that nothing need be multiplied again."""
        own = self.by_source
        return own.keys() == by_source.keys() and all(own[name] is by_source[name] for name in own)

    def raised(self, powers: Mapping[str, float]) -> Array | None:
        """The product of some of the factors, each to a power; or None if there are none."""
        product = None
        for name, factor in self.by_source.items():
            if power := powers.get(name):
                term = factor if power == 1 else factor**power
                product = term if product is None else product * term
        return product


class Adapted:
    """The n-grams' probabilities times the factors, scaled so that they still sum to one."""

    def __init__(self, base: Array, factors: Factors) -> None:
        self.base, self.factors = base, factors
        self.scores = base
        if factors.product is not None:
            self.scores = base * factors.product
            self.scores *= 1 / (base @ factors.product)
        self.is_likely = self.scores > LIKELY
        self.likely = self.is_likely.nonzero()[0]  # their ids
        self.best = float(self.scores[self.likely].max(initial=LIKELY))

    def factors_of(self, word_id: int) -> dict[str, float]:
        """Each source's factor on one word, with its part of the scaling."""
        arrays = self.factors.by_source
        return {name: arrays[name].item(word_id) * scale for name, scale in self._scales.items()}

    @cached_property
    def _scales(self) -> dict[str, float]:
        scales, scores = {}, self.base
        for name, factor in self.factors.by_source.items():
            scales[name] = 1 / float(scores @ factor)
            scores = scores * factor * np.float32(scales[name])
        return scales
