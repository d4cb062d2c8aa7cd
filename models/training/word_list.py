"""A language's words and their frequencies, from Robyn Speer's wordfreq."""

import heapq
import re
from collections import defaultdict
from importlib.util import find_spec
from itertools import islice
from math import ceil
from pathlib import Path

import numpy as np

from models.common_words import write_common_words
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
COMMONEST = 300  # words
# The list has no capitals, so a word's share of them is guessed from its kind.
COMMONEST_CAPITALS = 0.02
OTHER_CAPITALS = 0.15
POSSIBLE_NOUN_CAPITALS = 0.45  # for those others, in a language that gives nouns a capital
NOUN_CAPITALS = 0.97
LENGTH_POWER = 0.3  # set on Spanish sayings
USUAL_LENGTH = 4  # letters, for a word that is not listed
SPACE_PLACE = 9  # among the letters, by how often it is wanted
CREDIT = "Words from wordfreq, by Robyn Speer and its sources, under CC BY-SA 4.0"


class FrequencyList:
    """A language's commonest words, with the rate of each."""

    def __init__(self, language: Language) -> None:
        if not find_spec("wordfreq"):
            raise ForewordError(
                "this needs the `languages` extra. In Foreword's folder, run:"
                " uv tool install --reinstall '.[languages]'"
            )
        import wordfreq

        self._language = language
        facts = language.facts
        listed = wordfreq.get_frequency_dict(language.code)
        rules = [(re.compile(pattern), new) for pattern, new in facts.get("respellings", ())]
        fragments = facts["fragments"].split()
        rates: dict[str, float] = defaultdict(float)
        for word, rate in islice(listed.items(), MOST_WORDS):
            if WORD.fullmatch(word) and len(word) <= LONGEST_WORD and word not in fragments:
                for pattern, new in rules:
                    word = pattern.sub(new, word)
                rates[fold(word)] += rate
        elided = _elided(rates, language)
        letters = [w for w in rates if len(w) == 1 and rates[w] >= LEAST_LETTER_RATE]
        self._letters = language.one_letter_words if "one_letter_words" in facts else letters
        ranked = sorted((rates | elided).items(), key=lambda each: -each[1])
        self.rates = {word: rate for word, rate in ranked if len(word) > 1 or word in self._letters}
        self._commonest = set(islice(self.rates, COMMONEST))
        self._nouns = re.compile("|".join(facts.get("nouns", "(?!)").split()))

    def counts(self, words: list[str]) -> Array:
        """How often each word would come in a text of TOKENS tokens."""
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
        """The counts and the worths of some words, as in a model's table of unigrams."""
        return np.stack([self.counts(words), self.worths(words)], axis=1)

    def case(self, word: str) -> tuple[str, float]:
        """A word's usual form, and how often it has a capital."""
        if self._nouns.fullmatch(word):
            return word.capitalize(), NOUN_CAPITALS
        if word in self._commonest:
            return word, COMMONEST_CAPITALS
        return (
            word,
            POSSIBLE_NOUN_CAPITALS if self._language.gives_nouns_capitals else OTHER_CAPITALS,
        )

    def write_facts(self, writer: TableWriter) -> None:
        """Write what the list shows of its language: its one-letter words, and a keyboard."""
        facts = {"one_letter_words": " ".join(sorted(self._letters)), "keyboard": self._keyboard()}
        writer.facts("language", {"code": self._language.code, "credit": CREDIT, **facts})

    def _keyboard(self) -> list[str]:
        """One row of letters, the commonest first. The on-screen keyboard lays them out."""
        uses: dict[str, float] = defaultdict(float)
        for word, rate in islice(self.rates.items(), 20_000):
            for letter in word[:4]:
                plain = unmarked(letter)
                uses[plain if plain.isascii() else letter] += rate
        least = sum(uses.values()) / 20_000
        letters = sorted(
            (c for c in uses if len(c) == 1 and uses[c] > least), key=lambda c: -uses[c]
        )[:63]
        if not letters[0].isascii():  # another script, whose lists have some Latin words too
            letters = [c for c in letters if not c.isascii()]
        letters.insert(SPACE_PLACE, " ")
        return ["".join(letters)]


def _elided(rates: dict[str, float], language: Language) -> dict[str, float]:
    """The rates of words such as "l'eau", whose halves wordfreq counts apart."""
    facts = language.facts
    if "elisions" not in facts:
        return {}
    never = set(facts["never_elides"].split())
    firsts = facts["elides_before"]
    words = [w for w in rates if w[0] in firsts and len(w) > 1 and "'" not in w and w not in never]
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
    """Write each word's usual form and its share of capitals. Returns the shares, in 255ths."""
    known = [cases.get(word, (word, 0)) for word in words]
    writer.lines(
        "words.forms",
        ("" if form == w else form for w, (form, _) in zip(words, known, strict=True)),
    )
    capitals = np.rint([255 * share for _, share in known]).astype(np.uint8)
    writer.array("words.capitals", capitals)
    return capitals


def build_word_list(language: Language, target: Path) -> int:
    """Write a model that has words and no n-grams, and return how many words it has."""
    listed = FrequencyList(language)
    words = [*MARKERS, *sorted(listed.rates)]
    with building(target) as (writer, _):
        writer.lines("words", words)
        write_cases(writer, words, {word: listed.case(word) for word in listed.rates})
        unigrams = listed.columns(words)
        writer.array("1grams.counts", unigrams)
        write_common_words(writer, words, unigrams)
        writer.facts("ngrams", {"counts_of_counts": [], "counts_of_continuations": [], "prior": 0})
        listed.write_facts(writer)
    return len(listed.rates)
