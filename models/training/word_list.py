"""A language's words and their frequencies, from Robyn Speer's wordfreq."""

import heapq
import re
from collections import defaultdict
from importlib.util import find_spec
from itertools import islice
from math import ceil
from pathlib import Path

import numpy as np

from models.errors import ForewordError
from models.folder import Array, TableWriter, building
from models.language import Language
from models.text.sounds import unmarked
from models.text.tokens import END, LONGEST_WORD, MARKERS, NUMBER, PAUSE, UNKNOWN, WORD, fold

MOST_WORDS, MOST_ELIDED = 200_000, 80_000
TOKENS = 10**8  # that a list counts as
MARKER_RATES = {PAUSE: 0.06, NUMBER: 0.015, END: 0.06, UNKNOWN: 0.02}  # about English's
LEAST_LETTER_RATE = 5e-4  # for a single letter to be a word, where the language does not say
CONTEXT_PRIOR = 4  # uses that the list counts for in any context, beside a corpus's n-grams
# The list has no capitals. These are the shares of them for its commonest words, the others,
# the others in a language that gives them to nouns, and words known to be nouns.
COMMONEST, CAPITALS = 300, (0.02, 0.15, 0.45, 0.97)
LENGTH_POWER, USUAL_LENGTH = 0.3, 4  # the first was set on Spanish sayings
KEYBOARD_ROWS, KEYS_A_ROW = 4, 9
CREDIT = "Words from wordfreq, by Robyn Speer and its sources, under CC BY-SA 4.0"


class WordList:
    def __init__(self, language: Language) -> None:
        if not find_spec("wordfreq"):
            raise ForewordError(
                "this needs the `languages` extra. In Foreword's folder, run:"
                " uv tool install --reinstall '.[languages]'"
            )
        import wordfreq

        self._language, facts = language, language.facts
        listed = wordfreq.get_frequency_dict(language.code)
        rules = [(re.compile(pattern), new) for pattern, new in facts.get("respellings", ())]
        rates: dict[str, float] = defaultdict(float)
        for word, rate in islice(listed.items(), MOST_WORDS):
            if WORD.fullmatch(word) and len(word) <= LONGEST_WORD:
                for pattern, new in rules:
                    word = pattern.sub(new, word)
                rates[fold(word)] += rate
        elided = _elided(rates, language)
        letters = [w for w in rates if not w[1:] and rates[w] >= LEAST_LETTER_RATE]
        self._letters = language.one_letter_words if "one_letter_words" in facts else letters
        ranked = sorted((rates | elided).items(), key=lambda each: -each[1])
        self.rates = {word: rate for word, rate in ranked if word[1:] or word in self._letters}
        self._commonest = set(islice(self.rates, COMMONEST))
        self._nouns = re.compile("|".join(facts.get("nouns", "(?!)").split()))

    def counts(self, words: list[str]) -> Array:
        rates = self.rates | MARKER_RATES
        return np.array([ceil(rates.get(word, 0) * TOKENS) for word in words], np.uint32)

    def worths(self, words: list[str]) -> Array:
        """The counts that rank words. Where nothing else tells two apart, the longer saves more."""
        lengths = np.array([len(word) if word in self.rates else USUAL_LENGTH for word in words])
        counts = self.counts(words)
        worths = counts * lengths**LENGTH_POWER
        scaled: Array = np.ceil(worths * counts.sum() / worths.sum()).astype(np.uint32)
        return scaled

    def columns(self, words: list[str]) -> Array:
        """As in a model's table of unigrams."""
        return np.stack([self.counts(words), self.worths(words)], axis=1)

    def case(self, word: str) -> tuple[str, float]:
        """Its usual form, and how often it has a capital."""
        if self._nouns.fullmatch(word):
            return word.capitalize(), CAPITALS[3]
        kind = 0 if word in self._commonest else 1 + ("nouns" in self._language.facts)
        return word, CAPITALS[kind]

    def write_facts(self, writer: TableWriter) -> None:
        facts = {"one_letter_words": " ".join(sorted(self._letters)), "keyboard": self._keyboard()}
        writer.facts("language", {"code": self._language.code, "credit": CREDIT, **facts})

    def _keyboard(self) -> list[str]:
        """The commonest letters nearest the top left. Accents come with the word that is taken."""
        uses: dict[str, float] = defaultdict(float)
        for word, rate in islice(self.rates.items(), 20_000):
            for letter in word[:4]:
                uses[plain if (plain := unmarked(letter)).isascii() else letter] += rate
        least = sum(uses.values()) / 20_000
        letters = sorted(
            (c for c in uses if len(c) == 1 and uses[c] > least), key=lambda c: -uses[c]
        )[:63]
        letters = [c for c in letters if c.isascii() <= letters[0].isascii()]  # one script
        letters.insert(KEYS_A_ROW, " ")
        height = max(-(-len(letters) // (KEYS_A_ROW + 4)), KEYBOARD_ROWS - 1)
        spots = sorted(np.ndindex(height, -(-len(letters) // height)), key=sum)
        placed = sorted(zip(spots, letters, strict=False))
        return ["".join(letter for (y, _), letter in placed if y == row) for row in range(height)]


def _elided(rates: dict[str, float], language: Language) -> dict[str, float]:
    """wordfreq counts the halves of "l'eau" apart. Here they are one word, as they are typed."""
    facts = language.facts
    if "elisions" not in facts:
        return {}
    never, firsts = set(facts["never_elides"].split()), facts["elides_before"]
    words = [w for w in rates if w[0] in firsts and w[1:] and "'" not in w and w not in never]
    plurals = {
        w for w in words if w.endswith(language.plural) and rates.get(w[:-1], 0) > rates[w] / 5
    }
    total = sum(rates[word] for word in words)
    joined: dict[str, float] = defaultdict(float)
    for lead, (share, usual) in facts["elisions"].items():
        zipf = {word: 1 / rank for rank, word in enumerate(usual.split(), 1)}
        for word in (w for w in words if lead != "l" or w not in plurals):
            joined[f"{lead}'{word}"] += rates[lead] * (1 - share) * rates[word] / total
        for word, weight in zipf.items():
            joined[f"{lead}'{word}"] += rates[lead] * share * weight / sum(zipf.values())
    return dict(heapq.nlargest(MOST_ELIDED, joined.items(), key=lambda each: each[1]))


def write_cases(
    writer: TableWriter, words: list[str], cases: dict[str, tuple[str, float]]
) -> Array:
    """Each word's usual form, and its share of capitals, which is returned in 255ths."""
    known = [cases.get(word, (word, 0)) for word in words]
    writer.lines(
        "words.forms", (form * (form != w) for w, (form, _) in zip(words, known, strict=True))
    )
    capitals = np.rint([255 * share for _, share in known]).astype(np.uint8)
    writer.array("words.capitals", capitals)
    return capitals


def build_word_list(language: Language, target: Path) -> int:
    """A model with no n-grams. Returns how many words it has."""
    listed = WordList(language)
    words = [*MARKERS, *sorted(listed.rates)]
    with building(target) as (writer, _):
        writer.lines("words", words)
        write_cases(writer, words, {word: listed.case(word) for word in listed.rates})
        writer.array("1grams.counts", listed.columns(words))
        writer.facts("ngrams", {"counts_of_counts": [], "counts_of_continuations": [], "prior": 0})
        listed.write_facts(writer)
    return len(listed.rates)
