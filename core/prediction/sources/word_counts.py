"""How often the user has used some words, in the form that the mixer takes."""

import heapq
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Self

import numpy as np

from core.prediction.mixing.evidence import Evidence
from core.prefix_index import PrefixIndex
from models.folder import Array
from models.vocabulary import UNKNOWN_ID, Vocabulary

LISTED_NOVEL = 12  # of the most used, which can be offered before any letter


class WordCounts:
    """The uses of known words by their ids, and of novel words by their spellings."""

    def __init__(self, ids: Array, uses: Array, novel: dict[str, int]) -> None:
        self.ids, self.uses, self.novel = ids, uses, novel
        self.novel_total = sum(novel.values())
        self.total = int(uses.sum()) + self.novel_total
        self._leaders = heapq.nlargest(LISTED_NOVEL, novel, key=novel.__getitem__)

    @classmethod
    def of(cls, rows: Iterable[tuple[str, int]], vocabulary: Vocabulary) -> Self:
        """Sort some folded words, each with its uses, into known and novel ones."""
        known, novel = {}, {}
        for word, uses in rows:
            word_id = vocabulary.id(word)
            if word_id == UNKNOWN_ID:
                novel[word] = uses
            else:
                known[word_id] = uses
        return cls(
            np.array(list(known), np.intp), np.array(list(known.values()), np.float32), novel
        )

    def __len__(self) -> int:
        return len(self.ids) + len(self.novel)

    def novel_starting(self, prefix: str) -> dict[str, int]:
        """The uses of the novel words that start with a prefix."""
        return self._index.starting(prefix)

    def evidence(
        self, kind: str, features: Sequence[float], known_use: Array | float, novel_use: float
    ) -> Evidence:
        """These words as a distribution, given the probability that one use stands for."""

        def by_prefix(prefix: str) -> dict[str, float]:
            return {word: uses * novel_use for word, uses in self.novel_starting(prefix).items()}

        return Evidence(
            kind,
            features,
            self.ids,
            self.uses * known_use,
            {word: self.novel[word] * novel_use for word in self._leaders},
            by_prefix if len(self.novel) > LISTED_NOVEL else None,
            is_users=True,
        )

    @cached_property
    def _index(self) -> PrefixIndex[int]:
        return PrefixIndex(self.novel)
