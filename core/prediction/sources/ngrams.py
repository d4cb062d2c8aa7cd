"""The base of every method: the model's n-grams, behind an LRU cache."""

import threading
from collections.abc import Sequence
from typing import Protocol

from cachetools import LRUCache

from models.folder import Array
from models.ngrams.tables import History
from models.vocabulary import Vocabulary

CACHE_BYTES = 4 << 20
ENTRY_BYTES = 400  # a key and an array header


class Scorer(Protocol):
    """A formula that scores every word after a history."""

    history_length: int

    def scores(self, history: History) -> Array: ...


class Ngrams:
    """Scores words by their history alone, so no entry of its cache can go stale."""

    def __init__(self, scorer: Scorer, vocabulary: Vocabulary) -> None:
        self.scorer = scorer
        self._vocabulary = vocabulary
        self.cache: LRUCache[History, Array] = LRUCache(
            CACHE_BYTES, getsizeof=lambda scores: scores.nbytes + ENTRY_BYTES
        )
        self._lock = threading.Lock()  # every document shares the cache
        self.unigrams = self.scores(())

    def history(self, recent: Sequence[str]) -> History:
        """The ids of as many of the last tokens as the formula uses."""
        return self._vocabulary.ids(recent[-self.scorer.history_length :])

    def scores(self, history: History) -> Array:
        """Every word's score after a history, by word id."""
        with self._lock:
            scores = self.cache.get(history)
        if scores is None:
            scores = self.scorer.scores(history)
            scores.flags.writeable = False
            with self._lock:
                self.cache[history] = scores
        return scores
