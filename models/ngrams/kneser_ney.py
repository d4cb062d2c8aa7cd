"""Modified Kneser-Ney (Chen and Goodman 1998), over tables that may have been pruned."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from models.folder import Array
from models.ngrams.discounts import modified_discounts
from models.ngrams.tables import MAX_ORDER, History, NgramTables

HELD_CONTEXTS = 200


class _Kept(NamedTuple):
    """The words after one context, their discounted shares, and the share that is left."""

    words: Array
    shares: Array
    left: float


class KneserNey:
    """Scores every word after a history, by interpolating the 2- to 5-grams."""

    history_length = MAX_ORDER - 1

    def __init__(self, tables: NgramTables) -> None:
        self._tables = tables
        unigrams = tables.unigrams
        self._unigrams = (unigrams.continuations / unigrams.continuation_total).astype(np.float32)
        self._discounts = [modified_discounts(n) for n in tables.facts["counts_of_counts"]]
        self._lower_discounts = [
            modified_discounts(n) for n in tables.facts["counts_of_continuations"]
        ]
        self._prior = tables.facts.get("prior", 0)  # uses that a word list counts for
        self._pairs = lru_cache(maxsize=HELD_CONTEXTS)(self._kept)

    def scores(self, history: History) -> Array:
        """P(token | history) for every id. What was discounted or pruned goes to lower orders."""
        weight, parts = 1.0, []
        for length in range(1, len(history) + 1):
            # Pairs recur, and are by far the longest lists.
            read = self._pairs if length == 1 else self._kept
            if (part := read(history[-length:], length == len(history))) is None:
                break  # a longer context is no more frequent than this one
            parts.append(part)
        weighted = []
        for words, shares, left in reversed(parts):
            weighted.append((words, shares * weight))
            weight *= left
        probabilities = self._unigrams * np.float32(weight)
        for words, shares in weighted:
            np.add.at(probabilities, words, shares)
        return probabilities

    def _kept(self, context: History, is_longest: bool) -> _Kept | None:
        if (followers := self._tables.followers(context)) is None:
            return None
        if is_longest:
            counts, total, discounts = followers.counts, followers.total, self._discounts
        else:
            counts, total = followers.continuations, followers.continuation_total
            discounts = self._lower_discounts
        shares = counts - discounts[len(context) - 1].take(counts, mode="clip")
        shares /= total + self._prior
        return _Kept(followers.words, shares.astype(np.float32), 1 - float(shares.sum()))
