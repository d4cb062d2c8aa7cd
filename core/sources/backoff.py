"""The backoff stage: the shipped n-grams' opinion, behind an LRU cache."""

from typing import Protocol

from cachetools import LRUCache

from core.document import DocumentView
from models.folder import Array
from models.ngrams.tables import History
from models.vocabulary import Vocabulary

CACHE_BYTES = 8 << 20
ENTRY_BYTES = 400  # a key and an array header, so that empty ranges count too


class NgramScorer(Protocol):
    history_length: int

    def scores(self, history: History) -> Array: ...


class Backoff:
    """Holds whole candidate ranges and nothing of the document, so no entry can go stale."""

    def __init__(self, scorer: NgramScorer, vocabulary: Vocabulary) -> None:
        self.scorer = scorer
        self._vocabulary = vocabulary
        self.cache: LRUCache[tuple[History, str], Array] = LRUCache(
            CACHE_BYTES, getsizeof=lambda scores: scores.nbytes + ENTRY_BYTES
        )

    def history(self, view: DocumentView) -> History:
        return self._vocabulary.ids(view.recent[-self.scorer.history_length :])

    def scores(self, history: History, prefix: str | None = None) -> Array:
        """The scores of the words that start with `prefix`; with None, of every token."""
        key = (history, "<all>" if prefix is None else prefix)
        scores = self.cache.get(key)
        if scores is None:
            if prefix is None:
                scores = self.scorer.scores(history)
            else:
                scores = self.scores(history)[self._vocabulary.span(prefix)].copy()
            scores.flags.writeable = False
            self.cache[key] = scores
        return scores
