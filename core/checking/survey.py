"""What a whole text shows: which words it uses as names and terms, and how often it errs."""

from collections import Counter
from functools import cached_property
from math import log
from typing import NamedTuple

from core.checking.prose import Prose
from models.model import Model
from models.spelling.judge import Use

MOST_REPEATS = 2  # of one misspelling that count, since a term may be taken for one
USUAL_RATE = 0.01  # of misspellings among words, against which a writer's is measured
STRANGERS_RATE = 0.015  # of a writer of whom nothing is known
RECORD_WORDS = 200  # that what is known beforehand counts for
LEAST_LOG_RATIO, MOST_LOG_RATIO = -3.0, 2.3  # to the usual rate; beyond these nothing was fitted


class Record(NamedTuple):
    """How often a writer has erred."""

    misspellings: int = 0
    words: int = 0

    def rate(self, beforehand: float = STRANGERS_RATE) -> float:
        """The share of words that are misspelt. With few words, it stays near `beforehand`."""
        return (self.misspellings + RECORD_WORDS * beforehand) / (self.words + RECORD_WORDS)


class Survey:
    """Counts over all of an excerpt's prose."""

    def __init__(
        self,
        model: Model,
        prose: Prose,
        own_words: frozenset[str] = frozenset(),
        users_rate: float = STRANGERS_RATE,
        mended: int = 0,
    ) -> None:
        """The user's `own_words` are no misspellings. Those that were `mended` here still count."""
        self._model, self._prose = model, prose
        self._own_words, self._users_rate, self._mended = own_words, users_rate, mended
        self.uses = Counter(prose.tokens[place] for place in prose.places)
        # As each is written.
        self.names = {prose.tokens[p]: prose.written[p] for p in prose.places if prose.is_name(p)}

    def is_own(self, word: str) -> bool:
        """Whether the user has added a folded word."""
        return self._model.language.owner(word) in self._own_words

    def use(self, word: str, has_capital: bool) -> Use:
        """How the text uses a folded word. Its plural or possessive in prose goes by its code."""
        language, code = self._model.language, self._prose.code_words
        owner = language.owner(word)
        forms = {word, owner, *(owner.removesuffix(ending) for ending in language.plural)}
        is_name = has_capital and (word in self.names or owner in self.names)
        return Use(is_name, self._uses_on_purpose(word), is_in_code=not code.isdisjoint(forms))

    def liking(self, word: str) -> float:
        """How many nats commoner a word is in this text than in the corpus; never less than 0."""
        expected = len(self._prose.places) * self._model.lexicon.rate(word)
        return max(log((self._uses_on_purpose(word) + 1) / (expected + 2)), 0)

    @cached_property
    def proneness(self) -> float:
        """The log of how many times as often as usual this writer errs."""
        misspellings = sum(
            min(uses, MOST_REPEATS) for word, uses in self.uses.items() if self._is_sure(word)
        )
        record = Record(misspellings + self._mended, len(self._prose.places))
        ratio = record.rate(self._users_rate) / USUAL_RATE
        return min(max(log(ratio), LEAST_LOG_RATIO), MOST_LOG_RATIO)

    def _uses_on_purpose(self, word: str) -> int:
        """A word's uses. They count as one if the text has as many of its correction."""
        uses = self.uses[word]
        meant = self._model.judge.correction(word) if uses > 1 else word
        return 1 if meant != word and self.uses[meant] >= uses else uses

    def _is_sure(self, word: str) -> bool:
        if word in self.names or self._model.lexicon.is_real(word) or self.is_own(word):
            return False
        return self._model.judge.verdict(word, self.use(word, has_capital=False)).is_misspelt
