"""Modified Kneser-Ney (Chen and Goodman 1998), over tables that may have been pruned."""

import numpy as np

from models.folder import Array
from models.ngrams.discounts import modified_discounts
from models.ngrams.tables import MAX_ORDER, History, NgramTables


class KneserNey:
    history_length = MAX_ORDER - 1

    def __init__(self, tables: NgramTables) -> None:
        self._tables = tables
        unigrams = tables.unigrams
        self._unigrams = (unigrams.continuations / unigrams.continuation_total).astype(np.float32)
        self._discounts = [modified_discounts(n) for n in tables.facts["counts_of_counts"]]
        self._lower_discounts = [
            modified_discounts(n) for n in tables.facts["counts_of_continuations"]
        ]

    def scores(self, history: History) -> Array:
        """P(token | history) for every id. What was discounted or pruned goes to lower orders."""
        weight, parts = 1.0, []
        for order, followers in reversed(self._tables.by_order(history).items()):
            if order == len(history) + 1:
                counts, total, discounts = followers.counts, followers.total, self._discounts
            else:
                counts, total = followers.continuations, followers.continuation_total
                discounts = self._lower_discounts
            kept = (counts - discounts[order - 2].take(counts, mode="clip")) / total
            parts.append((followers.words, weight * kept))
            weight *= 1 - kept.sum()
        probabilities = self._unigrams * np.float32(weight)
        for words, shares in parts:
            probabilities[words] += shares
        return probabilities
