"""What the model knows of a word's standing: common, unknown, or probably a typo."""

from functools import cached_property, lru_cache
from math import log2
from string import ascii_lowercase

import numpy as np

from models.folder import Array
from models.language import Language
from models.ngrams.tables import NgramTables
from models.text.tokens import parts_of
from models.vocabulary import UNKNOWN_ID, Vocabulary

COMMON_WORDS = 20_000
RARE_RATE = 2e-7  # a word rarer than this in the corpus is as good as unknown
PAIR_PRIOR = 100  # uses, so that a rare word's few followers are not taken as sure


class Lexicon:
    def __init__(self, vocabulary: Vocabulary, ngrams: NgramTables, language: Language) -> None:
        self._vocabulary, self._ngrams, self._language = vocabulary, ngrams, language
        self._counts, self._total = ngrams.unigrams.counts, int(ngrams.unigrams.total)
        self._rare_count = RARE_RATE * self._total
        self._pair_count = lru_cache(maxsize=10_000)(self._count_pair)
        self._near_common = lru_cache(maxsize=4000)(self._is_one_edit_from_common)

    def prepare(self) -> None:
        _ = self._common

    def commonest(self, count: int) -> Array:
        """The ids of about so many of the commonest words, ascending."""
        least = np.partition(self._counts, -count)[-count] if count < len(self._counts) else 0
        ids = np.flatnonzero(self._counts > least)
        return ids[ids > UNKNOWN_ID]

    def is_unknown(self, word: str) -> bool:
        index = self._vocabulary.id(word)
        return index == UNKNOWN_ID or self.is_rare(index)

    def is_rare(self, index: int) -> bool:
        """Whether an id is beyond the vocabulary, or as good as that."""
        if index >= len(self._counts):
            return True
        return index > UNKNOWN_ID and bool(self._counts.item(index) < self._rare_count)

    def rare_places(self, ids: Array) -> list[int]:
        """Where among some ids the rare ones stand."""
        is_rare = (self._counts.take(ids, mode="clip") < self._rare_count) & (ids > UNKNOWN_ID)
        places: list[int] = np.flatnonzero(is_rare | (ids >= len(self._counts))).tolist()
        return places

    def is_likely_typo(self, word: str, is_name: bool) -> bool:
        """Whether a folded word is unknown and one slip from a common one. A name never is."""
        return not is_name and self.is_unknown(word) and self._near_common(word)

    def rate(self, word: str) -> float:
        """A word's share of the corpus."""
        return self._count(word) / self._total

    def share_after(self, last: str, word: str) -> float:
        """The share of a word's uses that come straight after `last`."""
        return self._pair_count(last, word) / max(self._count(word), 1)

    def share_going_on(self, word: str, more: str) -> float:
        """Of the uses of a word alone or with `more` after it, the share that have more."""
        longer = int(self._counts[self._vocabulary.span(word + more)].sum())
        return longer / max(longer + self._count(word), 1)

    def surprisal(self, last: str, word: str) -> float:
        """Bits, by a bigram mixed evenly with the unigram. One use of a pair counts for nothing."""
        pair = max(self._pair_count(last, word) - 1, 0) / (self._count(last) + PAIR_PRIOR)
        return -log2((pair + self.rate(word)) / 2 + RARE_RATE)

    def _count(self, word: str) -> int:
        index = self._vocabulary.id(word)
        return 0 if index == UNKNOWN_ID else int(self._counts.item(index))

    def _count_pair(self, last: str, word: str) -> int:
        ids = self._vocabulary.id(last), self._vocabulary.id(word)
        return 0 if UNKNOWN_ID in ids else self._ngrams.pair_count(*ids)

    @cached_property
    def _common(self) -> frozenset[str]:
        words = list(self._vocabulary.words)
        return frozenset(words[index] for index in self.commonest(COMMON_WORDS).tolist())

    def _is_one_edit_from_common(self, word: str) -> bool:
        if self._language.owner(word) != word or len(parts_of(word)) > 1:
            return False
        for head, tail in ((word[:i], word[i:]) for i in range(len(word) + 1)):
            edits = [head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:]]
            edits += [head + c + rest for c in "'" + ascii_lowercase for rest in (tail, tail[1:])]
            if not self._common.isdisjoint(edits):
                return True
        return False
