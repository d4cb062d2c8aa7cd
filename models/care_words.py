"""Medicines, conditions and care equipment, which a general corpus mostly lacks."""

from bisect import bisect_left
from functools import cached_property

from models.language import Language
from models.text.tokens import fold, parts_of
from models.vocabulary import AFTER_ALL, UNKNOWN_ID, Vocabulary

CARE_RATE = 3e-7  # of each: about that of a word which the corpus has a few times
LEAST_LETTERS = 3  # before one is looked for


class CareWords:
    """A language's list of them. It is read when it is first needed."""

    def __init__(self, language: Language, vocabulary: Vocabulary) -> None:
        self._language = language
        self._owner = language.owner
        self._vocabulary = vocabulary

    @cached_property
    def forms(self) -> dict[str, str]:
        """How each is written, by its folded spelling."""
        return {fold(line): line for line in self._language.lines("care-words")}

    @cached_property
    def parts(self) -> frozenset[str]:
        """Each one's folded spelling with no possessive, or for a compound those of its parts."""
        return frozenset(part for word in self.forms for part in parts_of(self._owner(word)))

    def starting(self, prefix: str) -> dict[str, float]:
        """The probability of each that starts with a prefix, and that the model lacks."""
        if len(prefix) < LEAST_LETTERS:
            return {}
        words = self._in_order
        begun = words[bisect_left(words, prefix) : bisect_left(words, prefix + AFTER_ALL)]
        return {word: CARE_RATE for word in begun if self._vocabulary.id(word) == UNKNOWN_ID}

    @cached_property
    def _in_order(self) -> list[str]:
        return sorted(self.forms)
