"""Every place at which something else may have been meant, with what that would be."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from functools import lru_cache
from math import log
from typing import NamedTuple

from core.checking.prose import Prose
from core.checking.survey import Survey
from models.model import Model
from models.spelling.corrector import TINY
from models.spelling.rivals import RivalTable
from models.text.sounds import unmarked
from models.text.tokens import END

SPLIT_LIKELIHOOD, LEFT_OUT_LIKELIHOOD = 5e-2, 1e-3  # they only screen; the weights do the rest
LOOSE_PAIR = 0.5  # times as likely as anywhere; a word that is less so here may lack one before it


class Kind(StrEnum):
    """What a suspect is. Each kind has weights of its own, under this name in slips.json."""

    NO_WORD = "what is no word"
    RARE = "a rare word"  # or a name without its capital
    COMMON = "a common word"
    SPLIT = "a word written as two"
    LEFT_OUT = "a word after one that is left out"


class Rival(NamedTuple):
    """What may have been meant."""

    text: str  # folded; one word or two
    ids: tuple[int, ...]
    log_likelihood: float  # of what is written, if this was meant
    log_rate: float  # of its last word, anywhere


class Suspect(NamedTuple):
    """One word, or two in a row, with its rivals."""

    kind: Kind
    place: int
    rivals: list[Rival]

    @property
    def last(self) -> int:
        """The place of its last word."""
        return self.place + 1 if self.kind is Kind.SPLIT else self.place


# For a word that is none: the user's and the text's words that are like it, each with its rate.
OwnRivals = Callable[[str], dict[str, float]]


class SuspectFinder:
    """Lists suspects by their letters alone. Nearly all of them turn out to be right."""

    def __init__(self, model: Model) -> None:
        self._model, self._lexicon, self._language = model, model.lexicon, model.language
        self._table = RivalTable(model.language)
        self._left_out = self._language.usage["left_out"].split()
        self._by_spelling = lru_cache(maxsize=10_000)(self._rivals_by_spelling)
        self._with_word_before = lru_cache(maxsize=5_000)(self._rivals_with_word_before)

    def at(self, prose: Prose, survey: Survey, place: int, own: OwnRivals) -> Iterator[Suspect]:
        """The suspects that start at a word."""
        word = prose.tokens[place]
        is_lower = prose.written[place].islower()
        if survey.is_own(word) or prose.compound_at(place) in self._model.care_words.forms:
            return
        kind, rivals = self._by_spelling(word, is_lower)
        if rivals and not self._is_left_alone(prose, survey, place, kind):
            more = self._own_rivals(word, own(word), rivals) if kind is Kind.NO_WORD else []
            yield Suspect(kind, place, rivals + more)
        if joined := self._joined(prose, place):
            yield Suspect(Kind.SPLIT, place, [joined])
        if kind is Kind.COMMON and is_lower and self._may_lack_a_word(prose, place):
            yield Suspect(Kind.LEFT_OUT, place, self._with_word_before(word))

    def _is_left_alone(self, prose: Prose, survey: Survey, place: int, kind: Kind) -> bool:
        """Whether a word is a letter, a name, a regular derivation or a term of the code."""
        word, has_capital = prose.tokens[place], prose.has_capital(place)
        if len(word) == 1 and word not in self._language.one_letter_words:
            return True
        if has_capital and kind is not Kind.NO_WORD and not self._language.is_always_capital(word):
            is_usually_name = not self._model.vocabulary.usual_form(word).islower()
            if is_usually_name or prose.is_name(place):
                return True
        if kind is Kind.COMMON:
            return False
        if kind is Kind.NO_WORD and self._model.judge.is_derivation(word):
            return True
        use = survey.use(word, has_capital)
        has_accent = unmarked(word) != word.replace("'", "")
        return use.is_in_code or (has_capital and has_accent) or (use.is_name and kind is Kind.RARE)

    def _rivals_by_spelling(self, word: str, is_lower: bool) -> tuple[Kind, list[Rival]]:
        model, lexicon = self._model, self._lexicon
        lacks_capital = is_lower and not model.vocabulary.usual_form(word).islower()
        lacks_capital = lacks_capital and not self._language.is_always_capital(word)
        if lexicon.is_real(word) and not lexicon.is_unknown(word) and not lacks_capital:
            likelihoods = self._table.likelihoods(word).items()
            return Kind.COMMON, [
                self._rival(each, p, lexicon.rate(each)) for each, p in likelihoods
            ]
        kind = Kind.RARE if model.judge.is_word(word) else Kind.NO_WORD
        owner = self._language.owner(word)
        if owner != word and kind is Kind.RARE:  # the corpus has too few possessives to judge by
            return kind, []
        twin = self._language.dialects.twins.get(word)
        found = (each for each in model.corrector.usual_corrections(word) if each.word != twin)
        return kind, [self._rival(each.word, each.typed, each.score / each.typed) for each in found]

    def _own_rivals(self, word: str, rates: dict[str, float], usual: list[Rival]) -> list[Rival]:
        likelihood, listed = self._model.corrector.likelihood, {each.text for each in usual}
        return [
            self._rival(each, likelihood(word, each, rate), rate)
            for each, rate in rates.items()
            if each not in listed
        ]

    def _joined(self, prose: Prose, place: int) -> Rival | None:
        first, second = [*prose.tokens[place : place + 2], END][:2]
        lexicon, word = self._lexicon, first + second
        if lexicon.is_unknown(word) or not prose.follows_closely(place + 1):
            return None
        is_name = not self._model.vocabulary.usual_form(word).islower()
        if is_name or not lexicon.is_real(word) or prose.is_name(place + 1):
            return None
        return self._rival(word, SPLIT_LIKELIHOOD, lexicon.rate(word))

    def _may_lack_a_word(self, prose: Prose, place: int) -> bool:
        lexicon, last, word = self._lexicon, prose.tokens[place - 1], prose.tokens[place]
        if lexicon.chance_after(last, word) > LOOSE_PAIR * lexicon.rate(word):
            return False
        return prose.follows_closely(place) and not lexicon.is_unknown(last)

    def _rivals_with_word_before(self, word: str) -> list[Rival]:
        rate, pair_count = self._lexicon.rate(word), self._lexicon.pair_count
        small_words = (each for each in self._left_out if pair_count(each, word))
        return [self._rival(f"{each} {word}", LEFT_OUT_LIKELIHOOD, rate) for each in small_words]

    def _rival(self, text: str, likelihood: float, rate: float) -> Rival:
        ids = self._model.vocabulary.ids(text.split())
        return Rival(text, ids, log(likelihood), log(rate + TINY))
