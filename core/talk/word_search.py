"""How well each sentence fits some typed words, in any order or form, with slips and strays."""

from functools import lru_cache
from itertools import pairwise
from math import log
from typing import NamedTuple

import numpy as np

from core.talk.usage import Usage
from core.talk.weights import Weights
from models.folder import Array

MOST_WORDS = 8  # a longer text is a message of its own, and no search
SHORT = 3  # words; a longer sentence fits less well, since less of it was typed
MOST_STRAYS = 2
LEAST_SHARE = 0.36  # of the typed words that a sentence must have, each by its rarity
SHORTEST_SHORTENING = 3  # letters, of a word that was left unfinished


class _Evidence(NamedTuple):
    """What one typed word says."""

    factors: Array  # for each sentence
    rarity: float
    rarity_had: Array  # that, or 0 for each sentence that lacks the word


class WordSearch:
    """Remembers what each word said, so it holds only until the sentences in use change."""

    def __init__(self, usage: Usage, weights: Weights) -> None:
        self._index, self._weights = usage.index, weights
        self._is_used = usage.priors > 0
        self._used = int(self._is_used.sum())
        shortness = (SHORT / np.maximum(usage.index.lengths, SHORT)) ** weights.length_power
        priors = np.maximum(usage.priors, usage.priors**weights.place_power)
        self._start = (weights.by_words * shortness * priors).astype("f4")
        self._evidence = lru_cache(4 * MOST_WORDS)(self._weigh)

    def best(self, words: list[str], is_last_whole: bool, count: int) -> list[tuple[int, float]]:
        """The numbers of the sentences that fit best, each with its score."""
        if not self._used or len(words) > MOST_WORDS:
            return []
        words = self._joined(words)
        found = [self._evidence(word, True) for word in words[:-1]]
        found.append(self._evidence(words[-1], is_last_whole))
        had = sum(each.rarity_had for each in found)
        is_fit = (had >= LEAST_SHARE * sum(each.rarity for each in found)) & self._is_used
        numbers = np.flatnonzero(is_fit)
        if len(found) > MOST_STRAYS + 1:
            numbers = numbers[sum(each.rarity_had[numbers] == 0 for each in found) <= MOST_STRAYS]
        scores = self._start[numbers]
        for each in found:
            scores *= each.factors[numbers]
        least = np.partition(scores, -count)[-count] if len(scores) > count else 0
        best = np.flatnonzero(scores >= least)
        best = best[np.argsort(-scores[best], kind="stable")][: 4 * count]  # since many may tie
        return list(zip(numbers[best].tolist(), scores[best].tolist(), strict=True))

    def _joined(self, words: list[str]) -> list[str]:
        """The words, with the first two that were split, as "bed pan" is, made one."""
        for place, pair in enumerate(pairwise(words)):
            is_one_word = self._is_used[self._index.by_word.having(["".join(pair)])].any()
            if is_one_word and min(map(len, pair)) >= SHORTEST_SHORTENING:
                return [*words[:place], "".join(pair), *words[place + 2 :]]
        return words

    def _weigh(self, word: str, is_whole: bool) -> _Evidence:
        weights, matches = self._weights, self._index.by_word.matches(word)
        ways = [
            (weights.slip**2, matches.two_slips),
            (weights.slip, matches.one_slip),
            (weights.other_form, matches.other_form),
            (1.0, matches.same),
        ]
        if not is_whole or len(word) >= SHORTEST_SHORTENING:
            ways.append((weights.other_form if is_whole else weights.begun, matches.begun))
        fits = np.zeros(len(self._index), "f4")
        for fit, numbers in sorted(ways, key=lambda each: each[0]):
            fits[numbers] = fit
        has_it = (fits > 0) & self._is_used
        share = (np.count_nonzero(has_it) + 1) / (self._used + 2)
        rarity = -log(share)
        stray = weights.stray * share
        return _Evidence(fits + np.float32(stray), rarity, has_it * np.float32(rarity))
