"""P(word) alone: what the style factor multiplies when no n-grams take part."""

import numpy as np

from models.folder import Array
from models.ngrams.tables import History, NgramTables


class Unigram:
    """Scores every word by its share of the corpus."""

    history_length = 1

    def __init__(self, tables: NgramTables) -> None:
        self._rates = (tables.unigrams.counts / tables.unigrams.total).astype(np.float32)

    def scores(self, history: History) -> Array:
        """P(word) for every id, whatever the history."""
        return self._rates
