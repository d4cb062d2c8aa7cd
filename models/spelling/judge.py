"""The one judgement of what is a word, for the list, the learnt words and the check."""

from functools import cached_property, lru_cache
from math import inf, log
from typing import NamedTuple

from models.language import Language
from models.lines import Lines
from models.spelling.corrector import Correction, Corrector
from models.spelling.derivations import Derivations
from models.spelling.lexicon import Lexicon
from models.text.tokens import fold
from models.vocabulary import Vocabulary

WEIGHTS = "misspelt"  # their part of slips.json
# The log odds above which a word is taken for a misspelling. They were fitted to poor spellers as
# much as to good ones. Those of a name are lowered already, and poor spellers scatter capitals.
MISSPELT, MISSPELT_NAME = 1.0, -0.5
STEADY_USES, STEADY_NATS = 3, 1.0  # a word that a text has so often is so much likelier a term
CORPUS_SLIPS = 0.1  # times as often as a poor speller, at most, do the corpus's writers slip
COMMON_RATE = 5e-6  # from which the dictionary has all the forms of a word
MOST_AFFIXES = 3
SHORTEST_HALF = 4  # letters; two long words are often joined on purpose, as in "workaround"


class Use(NamedTuple):
    """How a text uses a word."""

    is_name: bool = False
    times: int = 1
    is_in_code: bool = False

    @property
    def is_steady(self) -> bool:
        return self.times >= STEADY_USES


class Verdict(NamedTuple):
    """What a word may be a misspelling of, and the log odds that it is."""

    meant: str
    log_odds: float
    is_misspelt: bool


class WordJudge:
    """Tells misspellings from words, names and terms. It takes no account of their neighbours."""

    def __init__(
        self, vocabulary: Vocabulary, lexicon: Lexicon, corrector: Corrector, language: Language
    ) -> None:
        self._vocabulary, self._lexicon = vocabulary, lexicon
        self._corrector, self._language = corrector, language
        self._derivations = Derivations(language)
        self.is_word = lru_cache(maxsize=10_000)(self._is_word)
        self._is_derived = lru_cache(maxsize=2_000)(self._find_base)

    def verdict(self, word: str, use: Use) -> Verdict:
        """Judge a folded word."""
        if use.is_in_code or self.is_word(word) or (best := self._likeliest(word)) is None:
            return Verdict(word, -inf, is_misspelt=False)
        weights = self._language.slips[WEIGHTS]
        log_odds = sum(weights[name] * value for name, value in self.signs(word, use).items())
        if use.is_steady and not self._shared_sounds(word, best):  # a spelling by ear is steady too
            log_odds -= STEADY_NATS
        return Verdict(best.word, log_odds, log_odds > (MISSPELT_NAME if use.is_name else MISSPELT))

    def is_derivation(self, word: str) -> bool:
        """Whether a folded word is made by rule from a real one, and is like no misspelling."""
        return self._is_derived(word, MOST_AFFIXES) and not self.verdict(word, Use()).is_misspelt

    def correction(self, word: str) -> str:
        """What a folded word would be a misspelling of, if it were one; or else itself."""
        best = None if self.is_word(word) else self._likeliest(word)
        return best.word if best else word

    def signs(self, word: str, use: Use) -> dict[str, float]:
        """What tells a misspelling from a name or a term, by the names of the fitted weights."""
        best = self._likeliest(word)
        if best is None:
            return {}
        sounds = self._shared_sounds(word, best)
        return {
            "any word": 1,
            "log of the best correction's score": log(best.score),
            "log of its likelihood": log(best.typed),
            "log of its letters": log(len(word)),  # the more, the less a likeness is chance
            "its sounds, if they are the same": sounds,
            "a capital": float(use.is_name),
            # Not "truely", for which the dictionary has another spelling.
            "a regular derivation": float(not sounds and self._is_derived(word, MOST_AFFIXES)),
            "log of its uses in the corpus": log(1 + self._lexicon.count(word)),
        }

    def acronym_plural(self, word: str) -> str:
        """How a folded word is written if it can only be an acronym's plural: "CPUs"."""
        for ending in self._language.plural:
            acronym = self._vocabulary.usual_form(word.removesuffix(ending))
            is_plural = word.endswith(ending) and len(acronym) > 2 and acronym.isupper()
            if is_plural and word not in self._language.dictionary:
                return "" if self._lexicon.is_unknown(fold(acronym)) else acronym + ending
        return ""

    def _is_word(self, word: str) -> bool:
        """Whether a folded word is real, a known term or name, or a possessive of one."""
        owner = self._language.owner(word)
        if self._lexicon.is_real(word) or owner in self._terms or owner in self._more_words:
            return True
        singulars = (owner.removesuffix(ending) for ending in self._language.plural)
        return not self._more_words.isdisjoint(singulars) or self._is_used_by_others(owner)

    def _is_used_by_others(self, word: str) -> bool:
        """Whether the corpus has a word too often for it to be a slip."""
        if self._lexicon.is_unknown(word):
            return False
        best = self._likeliest(word)
        return best is None or self._lexicon.rate(word) > CORPUS_SLIPS * best.score

    def _find_base(self, word: str, affixes: int) -> bool:
        """Whether a word is made by rule from a real one, with at most so many affixes."""
        forms = self._derivations.uninflected(word)
        uncommon = (base for base in forms if self._lexicon.rate(base) < COMMON_RATE)
        return affixes > 0 and any(
            self._lexicon.is_real(base)
            or base in self._more_words
            or self._is_derived(base, affixes - 1)
            for base in (*self._derivations.bases(word), *uncommon)
        )

    def _shared_sounds(self, word: str, best: Correction) -> int:
        """How many sounds a word has, if its correction has just the same ones; or else 0."""
        key = self._language.sounds.of(word)
        return len(key) if key == self._language.sounds.of(best.word) else 0

    def _likeliest(self, word: str) -> Correction | None:
        for each in self._corrector.usual_corrections(word):
            if " " not in each.word or min(map(len, each.word.split())) < SHORTEST_HALF:
                return each
        return None

    @cached_property
    def _terms(self) -> Lines:
        return self._language.sorted_lines("terms")

    @cached_property
    def _more_words(self) -> frozenset[str]:
        lines = self._language.lines("more-words")
        return frozenset(fold(word) for line in lines for word in line.split())
