"""Which sentences have a word: as it was typed, begun, in another form, or with a slip."""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from models.folder import Array
from models.vocabulary import AFTER_ALL

SHORTEST_FORM = 3  # letters that two forms of a word share at the start
ONE_SLIP_FROM, TWO_SLIPS_FROM = 4, 7  # letters


class Matches(NamedTuple):
    """The numbers of the sentences that have a typed word, for each way of having it."""

    same: Array
    begun: Array
    other_form: Array
    one_slip: Array
    two_slips: Array


class WordIndex:
    """Files sentences' numbers under their plain words."""

    def __init__(self, stem: Callable[[str], str]) -> None:
        self._stem = cache(stem)
        self._numbers: dict[str, array[int]] = defaultdict(lambda: array("i"))
        self._in_order: list[str] = []

    def add(self, number: int, words: Iterable[str]) -> None:
        """File a sentence."""
        for word in words:
            self._numbers[word].append(number)

    def having(self, words: Iterable[str]) -> Array:
        """The sentences that have any of some words."""
        filed = (self._numbers[word] for word in words if word in self._numbers)
        return np.frombuffer(b"".join(filed), np.intc)

    def matches(self, typed: str) -> Matches:
        """All that a typed word could mean. A slip is not looked for in its first letter."""
        alike = self._starting(typed[:SHORTEST_FORM]) if len(typed) >= SHORTEST_FORM else []
        forms = (word for word in alike if self._stem(word) == self._stem(typed))
        slips = _most_slips(typed)
        rivals = self._starting(typed[0]) if slips else []
        near = process.extract(typed, rivals, scorer=OSA.distance, score_cutoff=slips, limit=None)
        return Matches(
            same=self.having([typed]),
            begun=self.having(self._starting(typed)),
            other_form=self.having(forms),
            one_slip=self.having(word for word, distance, _ in near if distance == 1),
            two_slips=self.having(word for word, distance, _ in near if distance == 2),
        )

    def _starting(self, letters: str) -> list[str]:
        if len(self._in_order) < len(self._numbers):
            self._in_order = sorted(self._numbers)
        words = self._in_order
        return words[bisect_left(words, letters) : bisect_left(words, letters + AFTER_ALL)]


def _most_slips(typed: str) -> int:
    if len(typed) >= TWO_SLIPS_FROM:
        return 2
    return 1 if len(typed) >= ONE_SLIP_FROM else 0
