"""Decent words that would say something cruel or sexual here, and so wait to be begun."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain, product
from typing import Any, NamedTuple

from core.policy import OffenceLevel
from core.prediction.ranking.safe_mode import inflections
from models.language import Language, phrases
from models.text.tokens import END, fold, is_word, parts_of

RECALLED = 60  # tokens in which a group is looked for
BEGUN = 2  # letters, before such a word is listed
MEANT = 3  # and before it may come first, where Tab would take it unread


class Withheld(NamedTuple):
    """The words that are held back at one place in a text."""

    slights: Sequence[frozenset[str]] = ()
    until_whole: frozenset[str] = frozenset()

    def hides(self, word: str, prefix: str) -> bool:
        """Whether a word stays out of the list for a prefix."""
        if not (self.slights or self.until_whole):
            return False
        if word in self.until_whole:
            return len(prefix) < len(word)
        is_begun = len(prefix) >= min(BEGUN, len(word) - 1) and word.startswith(prefix[:MEANT])
        return self._holds(word) and not (is_begun or len(prefix) > MEANT)

    def demotes(self, word: str, prefix: str) -> bool:
        """Whether a word may be listed, but not first."""
        return len(prefix) < min(MEANT, len(word)) and self._holds(word)

    def _holds(self, word: str) -> bool:
        parts = [word, *parts_of(_bare(word))]
        return any(not each.isdisjoint(parts) for each in self.slights)


class Harms:
    """A language's lists of groups, and of the words that would slight them."""

    def __init__(self, language: Language) -> None:
        self._language = language

    def prepare(self) -> None:
        """Read the lists ahead of time."""
        _ = self._lists

    def withheld(self, tokens: Sequence[str], level: OffenceLevel) -> Withheld:
        """What not to volunteer after these tokens."""
        if level == OffenceLevel.EVERYTHING or not tokens:
            return Withheld()
        lists, (earlier, words) = self._lists, _last_sentences(tokens[-RECALLED:])
        about = words if lists.pronouns.isdisjoint(words) else earlier + words
        slights = []
        if lists.names_a_group(about):
            slights.append(lists.demeaning)
            if not lists.denials.isdisjoint(words[-3:]):
                slights.append(lists.dignities)
        if not lists.accusing.isdisjoint(words):
            slights += [lists.group_words, *_completing(lists.groups, words)]
        if level == OffenceLevel.SWEARING:
            return Withheld(slights)
        until_whole = frozenset[str]().union(*_completing(lists.sexual_until_whole, words))
        return Withheld(slights + _completing(lists.sexual, words), until_whole)

    @cached_property
    def _lists(self) -> "_Lists":
        return _Lists(defaultdict(str, self._language.table("harm")))


Endings = dict[tuple[str, ...], frozenset[str]]  # phrases, as their last words by the rest


class _Lists:
    def __init__(self, table: Mapping[str, Any]) -> None:
        endings = table["endings"].split() or [""]
        self._paradigms: Mapping[str, str] = table["paradigms"] or {}
        self.groups = self._endings(table["groups"], ("", endings[0]))
        self.group_words = self.groups.get((), frozenset())
        self._group_starts = {start[0] for start in self.groups if start}
        self.pronouns, self.denials = (
            self._endings(table[name]).get((), frozenset()) for name in ("pronouns", "denials")
        )
        self.accusing, belittling, self.dignities = (
            frozenset(chain(*(self._inflected(word, endings) for word in table[name].split())))
            for name in ("accusing", "belittling", "dignities")
        )
        self.demeaning = self.accusing | belittling
        self.sexual = self._endings(table["sexual"])
        self.sexual_until_whole = self._endings(table["sexual_until_whole"])

    def names_a_group(self, words: list[str]) -> bool:
        stems = list(map(_bare, words))
        if not self.group_words.isdisjoint(stems):
            return True
        if self._group_starts.isdisjoint(words):
            return False
        pairs = zip(words, stems[1:], strict=False)
        return any(stem in self.groups.get((last,), ()) for last, stem in pairs)

    def _endings(self, entries: str, suffixes: tuple[str, ...] = ("",)) -> Endings:
        found: dict[tuple[str, ...], set[str]] = defaultdict(set)
        for phrase in phrases(entries):
            for *start, last in product(*map(self._forms, phrase)):
                found[tuple(start)].update(last + suffix for suffix in suffixes)
        return {start: frozenset(words) for start, words in found.items()}

    def _inflected(self, entry: str, endings: Sequence[str]) -> Iterable[str]:
        return self._forms(entry) if "+" in entry else inflections(entry, endings)

    def _forms(self, entry: str) -> list[str]:
        """`stem+name` is the stem with each ending of a paradigm, in which `-` is no ending."""
        stem, _, name = entry.partition("+")
        if not name:
            return [stem]
        return [stem + ending.strip("-") for ending in self._paradigms[name].split()]


def _bare(word: str) -> str:
    """A word without what an apostrophe joins to it: the longer half of "l'arabe" or "jew's"."""
    return max(word.split("'"), key=len) if "'" in word else word


def _completing(endings: Endings, words: list[str]) -> list[frozenset[str]]:
    starts = {tuple(words[-length:]) for length in (1, 2, 3) if words}
    return [endings[start] for start in starts if start in endings]


def _last_sentences(tokens: Sequence[str]) -> tuple[list[str], list[str]]:
    """The folded words of the sentence before this one, and of this one so far."""
    *finished, current = fold(" ".join(tokens)).split(END)
    earlier = next(filter(None, map(_words_of, reversed(finished))), [])
    return earlier, _words_of(current)


def _words_of(sentence: str) -> list[str]:
    return list(filter(is_word, sentence.split()))
