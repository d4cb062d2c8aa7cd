"""Stupid Backoff (Brants et al. 2007)."""

from typing import NamedTuple

import numpy as np

from models.folder import Array
from models.ngrams.tables import MAX_ORDER, History, NgramTables

DISCOUNT = 0.4  # for each order backed off
FILL_RANK = 1e-15  # unigrams only fill a short list, so they rank below every follower


class Match(NamedTuple):
    """How a word stands in the n-gram tables."""

    mle: dict[int, float]  # by order, 1 to 5
    order: int  # the highest that has seen the word
    discount: float

    @property
    def score(self) -> float:
        return self.mle[self.order] * self.discount


def match(tables: NgramTables, history: History, words: list[int | None]) -> list[Match]:
    """How each word stands after a history. None is for a word that the model lacks."""
    found = {1: tables.unigrams} | tables.by_order(history)
    matches = []
    for word in words:
        mle = dict.fromkeys(range(1, MAX_ORDER + 1), 0.0)
        if word is not None:
            mle |= {order: followers.mle(word) for order, followers in found.items()}
        order = max((order for order in mle if mle[order]), default=1)
        matches.append(Match(mle, order, DISCOUNT ** (len(history) + 1 - order)))
    return matches


class StupidBackoff:
    """Scores every word by the longest n-gram that it ends."""

    history_length = MAX_ORDER - 1

    def __init__(self, tables: NgramTables) -> None:
        self._tables = tables
        self._fill = (tables.unigrams.counts * FILL_RANK / tables.unigrams.total).astype(np.float32)

    def scores(self, history: History) -> Array:
        """A rank for every word id: its score, unless only the unigrams know it."""
        scores: Array = self._fill.copy()
        for order, followers in self._tables.by_order(history).items():
            discount = DISCOUNT ** (len(history) + 1 - order)
            scores[followers.words] = followers.counts * (discount / followers.total)
        return scores
