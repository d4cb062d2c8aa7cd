"""The words that may have been meant by some letters, and how likely each is."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import compress, product
from typing import NamedTuple

import numpy as np

from models.folder import Array
from models.language import Language
from models.spelling.edits import LONGEST
from models.spelling.lexicon import Lexicon
from models.spelling.neighbours import Neighbours
from models.spelling.slips import UNMARKED, Attempt, likelihood, traits
from models.text.sounds import unmarked
from models.vocabulary import Vocabulary

SEARCHED = 80_000  # of the commonest words, the real ones
WHOLE_TRIED, BEGUN_TRIED = 30, 10  # words that get past the sieve
SIEVE_POWER = 0.6  # of a word's probability, in the sieve
LEAST_PAIR_USES = 3  # in the corpus, for two words that were run together
COMMON_RATE = 5e-5  # of each half of a word that was split
USUAL_KEPT = 12  # of a word's corrections, for a context to choose among
UNFITTED = 0.1  # on a slip's likelihood, in a language that the weights were not fitted to
TINY = 1e-12

Scores = Callable[[Array], Array]  # of word ids


class Guess(NamedTuple):
    """A word that may have been meant, with what sets the letters apart from it."""

    word: str  # two, if they were run together
    probability: float  # before the letters are seen
    traits: list[str]


class Correction(NamedTuple):
    """A word that may have been meant, scored."""

    score: float
    word: str
    typed: float  # P(what was typed | word), which is a factor of the score


class Corrector:
    """Finds and scores the corrections of some letters."""

    def __init__(self, vocabulary: Vocabulary, lexicon: Lexicon, language: Language) -> None:
        self._vocabulary, self._lexicon, self._language = vocabulary, lexicon, language
        self._sound = lru_cache(maxsize=2000)(language.sounds.of)
        self._traits = lru_cache(maxsize=2000)(traits)
        self.usual_corrections = lru_cache(maxsize=2000)(self._usual_corrections)

    def prepare(self) -> None:
        """Build the index ahead of the first correction."""
        self.usual_corrections("prepaer")  # which loads all that any correction needs

    def corrections(
        self,
        typed: str,
        rough: Array,
        scores: Scores | None = None,
        novel: Mapping[str, float] | None = None,
        *,
        begun: bool = True,
        least: float = 0,
    ) -> list[Correction]:
        """The corrections of some letters, best first.

        `rough` holds every word's probability, and `scores` gives better ones. Words whose score
        cannot reach `least` may be left out.
        """
        best: dict[str, Correction] = {}
        for guess in self.guesses(typed, rough, scores or rough.take, novel or {}, begun, least):
            chance = likelihood(self._language.slips["typed"], guess.traits, guess.probability)
            if guess.traits[0] not in UNMARKED and not self._language.has_dictionary:
                chance *= UNFITTED
            found = Correction(guess.probability * chance, guess.word, chance)
            best[guess.word] = max(found, best.get(guess.word, found))
        return sorted(best.values(), reverse=True)

    def guesses(
        self,
        typed: str,
        rough: Array,
        scores: Scores,
        novel: Mapping[str, float],
        begun: bool,
        least: float = 0,
    ) -> Iterator[Guess]:
        """The words that get past the sieve, any novel words, and pairs that were run together."""
        if not 0 < len(unmarked(typed)) <= LONGEST:
            return
        attempt, (ids, neighbours) = self._attempt(typed), self._pool
        ways = (True, False) if begun else (True,)  # whether the letters are the whole word
        chosen = [(index, whole) for whole in ways for index in self._sift(attempt, rough, whole)]
        probabilities = scores(ids[[index for index, _ in chosen]]).tolist()
        for (index, is_whole), probability in zip(chosen, probabilities, strict=True):
            if probability >= least and (word := self._vocabulary.words[ids[index]]) != typed:
                found = self._traits(attempt, word, neighbours.sound(index), is_whole)
                yield Guess(word, probability + TINY, found)
        for (word, probability), is_whole in product(novel.items(), ways):
            if probability >= least and word != typed:
                found = traits(attempt, word, self._sound(word), is_whole)
                yield Guess(word, probability + TINY, found)
        for first, second in self._splits(typed):
            probability = scores(np.array([self._vocabulary.id(first)])).item() + TINY
            probability *= self._lexicon.chance_after(first, second)
            yield Guess(f"{first} {second}", probability, self._spaced(attempt, first, second))

    def likelihood(self, typed: str, word: str, probability: float) -> float:
        """P(some letters | any one word, which has this probability)."""
        found = traits(self._attempt(typed), word, self._sound(word), True)
        return likelihood(self._language.slips["typed"], found, probability)

    def joined(self, first: str, second: str) -> Correction | None:
        """Correct one word that was typed as two. The score is relative to the second half's."""
        lexicon, word = self._lexicon, first + second
        are_words = all(len(p) > 1 and lexicon.rate(p) > COMMON_RATE for p in (first, second))
        if not (are_words and lexicon.count(word) > lexicon.pair_count(first, second)):
            return None
        found = self._spaced(self._attempt(word)._replace(is_real=False), first, second)
        chance = likelihood(self._language.slips["typed"], found, lexicon.rate(word))
        return Correction(lexicon.rate(word) * chance / (lexicon.rate(first) + TINY), word, chance)

    def _usual_corrections(self, word: str) -> list[Correction]:
        """The best corrections of a whole word, with no context."""
        return self.corrections(word, self._lexicon.rates, begun=False)[:USUAL_KEPT]

    def _attempt(self, typed: str) -> Attempt:
        return Attempt(typed, self._sound(typed), self._lexicon.is_real(typed))

    def _spaced(self, attempt: Attempt, first: str, second: str) -> list[str]:
        return traits(attempt, f"{first} {second}", attempt.sound, True)

    def _sift(self, attempt: Attempt, rough: Array, whole: bool) -> list[int]:
        ids, neighbours = self._pool
        indexes, costs = neighbours.near(attempt.typed, attempt.sound, whole=whole)
        near = ids[indexes]
        costs = costs - SIEVE_POWER * np.log(rough[near] + TINY)
        if not whole:  # these need no correcting
            span = self._vocabulary.span(attempt.typed)
            is_other = (near < span.start) | (near >= span.stop)
            indexes, costs = indexes[is_other], costs[is_other]
        count = WHOLE_TRIED if whole else BEGUN_TRIED
        best: list[int] = indexes[np.argsort(costs, kind="stable")[:count]].tolist()
        return best

    def _splits(self, typed: str) -> Iterator[tuple[str, str]]:
        short_words = self._language.one_letter_words
        for first, second in ((typed[:cut], typed[cut:]) for cut in range(1, len(typed))):
            are_words = all(len(part) > 1 or part in short_words for part in (first, second))
            if are_words and self._lexicon.pair_count(first, second) >= LEAST_PAIR_USES:
                yield first, second

    @cached_property
    def _pool(self) -> tuple[Array, Neighbours]:
        ids = self._lexicon.real_among(self._lexicon.commonest(SEARCHED))
        words = self._vocabulary.words
        is_searched = np.isin(np.arange(len(words)), ids).tolist()
        return ids, Neighbours("\n".join(compress(words, is_searched)), self._language.sounds)
