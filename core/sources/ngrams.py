"""The base of every method: the model's n-grams, behind an LRU cache."""

from collections.abc import Sequence
from typing import Protocol

from cachetools import LRUCache

from models.folder import Array
from models.ngrams.tables import History
from models.vocabulary import Vocabulary

CACHE_BYTES = 8 << 20
ENTRY_BYTES = 400  # a key and an array header


class Scorer(Protocol):
    history_length: int

    def scores(self, history: History) -> Array: ...


class Ngrams:
    """Holds scores by history and nothing of the document, so no entry can go stale."""

    def __init__(self, scorer: Scorer, vocabulary: Vocabulary) -> None:
        self.scorer = scorer
        self._vocabulary = vocabulary
        self.cache: LRUCache[History, Array] = LRUCache(
            CACHE_BYTES, getsizeof=lambda scores: scores.nbytes + ENTRY_BYTES
        )
        self.unigrams = self.scores(())

    def history(self, recent: Sequence[str]) -> History:
        return self._vocabulary.ids(recent[-self.scorer.history_length :])

    def scores(self, history: History) -> Array:
        """By id. The words with a prefix are a range of it."""
        scores = self.cache.get(history)
        if scores is None:
            scores = self.cache[history] = self.scorer.scores(history)
            scores.flags.writeable = False
        return scores
