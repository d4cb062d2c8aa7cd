"""The 1- to 4-grams that have been learnt from the user."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from core.context import Passage
from core.document import DocumentReader
from core.learning.store import WordStore
from core.sources.evidence import ORDERS, Evidence, fit
from models.folder import Array
from models.text.tokens import fold
from models.vocabulary import UNKNOWN_ID

HELD_WORDS = 4000  # the most used, kept in memory; rarer unknown words are looked up by prefix


class YourWords:
    name = "you"

    def __init__(self, store: WordStore, reader: DocumentReader, unigrams: Array) -> None:
        self._store, self._reader, self._unigrams = store, reader, unigrams
        self._version: object = None
        self._ids = self._counts = self._added = np.zeros(0, np.intp)

    def evidence(self, passage: Passage, adapted: Array) -> Iterator[Evidence]:
        self._reload_if_changed()
        if count := len(self._added):
            yield Evidence(0, self._added, np.full(count, 1 / count), count)
        if not len(self._ids):
            return
        weights = self._counts * fit(self._ids, adapted, self._unigrams)
        one_use = fit(np.array([UNKNOWN_ID]), adapted, self._unigrams)[0] / weights.sum()
        complete = partial(self._rare_words, one_use) if len(self._ids) == HELD_WORDS else None
        yield Evidence(1, self._ids, weights / weights.sum(), self._counts.sum(), complete)
        recent = [fold(token) for token in self._reader.read(passage).recent]
        for order in range(2, min(ORDERS, len(recent) + 1) + 1):
            total, followers = self._store.followers(recent[1 - order :])
            if not followers:
                return
            ids, counts = self._numbered(followers)
            yield Evidence(order, ids, counts / total, total)

    def _rare_words(self, one_use: float, prefix: str) -> dict[str, float]:
        found = self._store.novel_words(prefix, int(self._counts[-1]))
        return {word: one_use * uses for word, uses in found}

    def _reload_if_changed(self) -> None:
        if (version := self._store.version()) != self._version:
            self._version = version
            self._ids, self._counts = self._numbered(self._store.most_used(HELD_WORDS))
            self._added = self._numbered([(fold(form), 1) for form in self._store.added()])[0]

    def _numbered(self, rows: list[tuple[str, int]]) -> tuple[Array, Array]:
        ids = [self._reader.id(word) for word, _ in rows]
        return np.array(ids, np.intp), np.array([uses for _, uses in rows], np.intp)
