"""From a document's tags to P(style | document)."""

from collections.abc import Sequence

import numpy as np

from models.folder import Array
from models.styles.tables import StyleTables

SHARPNESS = 60.0  # cosines differ in the second decimal, so the differences are magnified
HALF_SURE = 20  # tags after which the document counts for half of what it finally will
# Each count is divided by this power of its usual rate, or nouns would decide every cosine.
RARITY_POWER = 0.75
LEAST_RATE = 1e-5


def tags_and_pairs(pairs: Array) -> Array:
    """A table of tag-pair counts as one vector: the tags' counts, then the pairs'."""
    return np.concatenate([pairs.sum(axis=0), pairs.ravel()])


class StyleIdentifier:
    """Compares a document's tags with each style's."""

    def __init__(self, tables: StyleTables) -> None:
        self._size = len(tables.tags)
        counts = np.stack([tags_and_pairs(pairs) for pairs in tables.counts.sum(axis=1)])
        rates = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
        self.scale = (rates.mean(axis=0) + LEAST_RATE) ** -RARITY_POWER
        self._profiles = np.stack([self._unit(each) for each in counts])

    def cosines(self, tags: Sequence[int]) -> Array:
        """The cosine between these tags' counts and each style's."""
        ids = np.array([0, *tags])
        pairs = np.bincount(ids[:-1] * self._size + ids[1:], minlength=self._size**2)
        cosines: Array = self._profiles @ self._unit(tags_and_pairs(pairs.reshape(self._size, -1)))
        return cosines

    def _unit(self, counts: Array) -> Array:
        unit: Array = counts * self.scale / max(np.linalg.norm(counts * self.scale), 1)
        return unit

    def weights(self, tags: Sequence[int]) -> Array:
        """P(style | document). With no tags, all styles are alike."""
        cosines = self.cosines(tags)
        sureness = len(tags) / (len(tags) + HALF_SURE)
        weights: Array = np.exp(SHARPNESS * sureness * (cosines - cosines.max()))
        weights /= weights.sum()
        return weights
