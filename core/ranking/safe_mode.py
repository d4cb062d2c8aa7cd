"""Which words each level of safe mode keeps off the screen."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from core.policy import Level
from models.language import Language
from models.text.tokens import fold

_DRAWN_OUT = re.compile(r"(.)\1{2,}")


def inflections(stem: str, endings: list[str]) -> Iterator[str]:
    for base in {stem, stem + stem[-1], stem.removesuffix("e"), stem.removesuffix("y")}:
        yield from (base + ending for ending in ["", *endings][base != stem :])


class _WordList:
    def __init__(self, entries: str, endings: list[str]) -> None:
        self.roots = [entry.strip("*") for entry in entries.split() if entry[0] == "*"]
        self._pattern = re.compile("|".join(self.roots) or "(?!)")
        self.words = {form for root in self.roots for form in inflections(root, endings)}
        for entry in entries.split():
            is_stem = entry.endswith("+")
            self.words.update(
                inflections(entry[:-1], endings)
                if is_stem
                else (entry, entry.removesuffix(endings[0]) + endings[0])
            )

    def __contains__(self, word: str) -> bool:
        # Either half of a word with an apostrophe counts: "shit'll", "l'enfoiré".
        return not self.words.isdisjoint(word.split("'")) or bool(self._pattern.search(word))


class OffensiveWords:
    """A language's list, with the words that the user allows or adds."""

    def __init__(
        self, language: Language, allowed: Iterable[str] = (), added: Iterable[str] = ()
    ) -> None:
        table, self._owner = defaultdict(str, language.table("offensive")), language.owner
        endings = table["endings"].split() or [""]
        self._lists = {
            Level.EVERYTHING: _WordList(table["slurs"], endings),
            Level.SWEARING: _WordList(table["swearing"], endings),
        }
        self._names, self._named = _WordList(table["names"], endings), set(table["names"].split())
        self._decent = set(table["decent"].split())
        self._added = {form for word in added for form in inflections(fold(word), endings)}
        self._allowed = {form for word in allowed for form in inflections(fold(word), endings)}
        self.level = lru_cache(maxsize=5000)(self._level)

    def allows(self, word: str) -> bool:
        """Whether the user has let a word through."""
        return word in self._allowed

    def may_be_name(self, word: str) -> bool:
        """Dick, Dikshit and Åbo may. No plain swear word or slur does, whatever its case."""
        stem = self._owner(word)
        if stem in self._added:
            return False
        is_plain = any(_unaccented(stem) in each.words for each in self._lists.values())
        return self.is_listed_name(stem) or (not is_plain and stem in self._names)

    def is_listed_name(self, word: str) -> bool:
        return _unaccented(self._owner(word)) in self._named

    def _level(self, word: str) -> Level:
        stem = self._owner(fold(word))
        if stem in self._allowed:
            return Level.SAFE
        least = Level.SWEARING if stem in self._added else Level.SAFE
        written, stem = stem, _unaccented(stem)
        if not self._decent.isdisjoint((written, stem)):
            return least
        spellings = {written, stem, _DRAWN_OUT.sub(r"\1", stem), _DRAWN_OUT.sub(r"\1\1", stem)}
        single = re.sub(r"(.)\1+", r"\1", stem)
        for level, listed in self._lists.items():
            if single in listed.roots or any(each in listed for each in spellings):
                return level
        return least


def _unaccented(word: str) -> str:
    if word.isascii():
        return word
    return "".join(c for c in unicodedata.normalize("NFKD", word) if not unicodedata.combining(c))
