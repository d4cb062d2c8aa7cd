"""Which words each level of safe mode keeps off the screen."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import Any

from core.policy import OffenceLevel
from models.language import Language
from models.text.tokens import fold

DROPPED = "ey"  # the last letters that an ending may replace, unless a language names its own

_DRAWN_OUT = re.compile(r"(.)\1{2,}")


def inflections(stem: str, endings: Sequence[str], dropped: str = DROPPED) -> Iterator[str]:
    """A word, and its forms with each ending. Its last letter may be doubled or `dropped`."""
    yield stem
    for base in {stem, stem + stem[-1], *(stem.removesuffix(letter) for letter in dropped)}:
        yield from (base + ending for ending in endings)


class _Grammar:
    """The endings that a language's `offensive.toml` gives to its words."""

    def __init__(self, table: Mapping[str, Any]) -> None:
        self._endings = _spelt_out(table.get("endings", "")) or [""]
        self._dropped = table.get("dropped", DROPPED)
        self.plural = self._endings[0]
        # Their accents are left out, since a stress mark moves: "jode", "jódete".
        self.paradigms = {
            name: frozenset(_spelt_out(_unaccented(endings)))
            for name, endings in table.get("paradigms", {}).items()
        }

    def forms(self, words: Iterable[str]) -> set[str]:
        """Some words, with all the regular endings."""
        return {form for word in words for form in inflections(word, self._endings, self._dropped)}


class _WordList:
    """The words that a list's entries stand for. `en/offensive.toml` gives the notation."""

    def __init__(self, entries: str, grammar: _Grammar, has_plurals: bool = True) -> None:
        starred = [entry for entry in entries.split() if "*" in entry]
        self.roots = [entry.strip("*") for entry in starred]
        self._pattern = re.compile("|".join(map(_root_pattern, starred)) or "(?!)")
        self.words = grammar.forms(self.roots) if has_plurals else set()
        self._paradigms: dict[str, list[frozenset[str]]] = defaultdict(list)  # by stem
        for entry in (entry for entry in entries.split() if "*" not in entry):
            stem, *names = entry.split("+")
            if names == [""]:
                self.words |= grammar.forms([stem])
            elif names:
                self._paradigms[stem] += [grammar.paradigms[name] for name in names]
            elif has_plurals:
                self.words |= {entry, entry.removesuffix(grammar.plural) + grammar.plural}
            else:
                self.words.add(entry)

    def __contains__(self, word: str) -> bool:
        # Either half of a word with an apostrophe counts: "shit'll", "l'enfoiré".
        is_form = any(half in self.words or self._is_inflected(half) for half in word.split("'"))
        return is_form or bool(self._pattern.search(word))

    def _is_inflected(self, word: str) -> bool:
        return any(
            _unaccented(word[cut:]) in endings
            for cut in range(1, len(word) + 1)
            for endings in self._paradigms.get(word[:cut], ())
        )


class OffensiveWords:
    """A language's list, with the words that the user allows or adds."""

    def __init__(
        self, language: Language, allowed: Iterable[str] = (), added: Iterable[str] = ()
    ) -> None:
        table, self._owner = defaultdict(str, language.table("offensive")), language.owner
        grammar = _Grammar(table)
        self._lists = {
            OffenceLevel.EVERYTHING: _WordList(table["slurs"], grammar),
            OffenceLevel.SWEARING: _WordList(table["swearing"], grammar),
        }
        self._names, self._named = _WordList(table["names"], grammar), set(table["names"].split())
        self._decent = _WordList(table["decent"], grammar, has_plurals=False)
        self._added = grammar.forms(map(fold, added))
        self._allowed = grammar.forms(map(fold, allowed))
        self.level = lru_cache(maxsize=5000)(self._level)

    def allows(self, word: str) -> bool:
        """Whether the user has let a word through."""
        return word in self._allowed

    def may_be_name(self, word: str) -> bool:
        """Whether a word may be a name, as Dick and Åbo may. No plain swear word or slur may."""
        stem = self._owner(word)
        if stem in self._added:
            return False
        is_plain = any(_unaccented(stem) in each.words for each in self._lists.values())
        return self.is_listed_name(stem) or (not is_plain and stem in self._names)

    def is_listed_name(self, word: str) -> bool:
        """Whether the list itself gives a word as somebody's name."""
        return _unaccented(self._owner(word)) in self._named

    def _level(self, word: str) -> OffenceLevel:
        stem = self._owner(fold(word))
        if stem in self._allowed:
            return OffenceLevel.SAFE
        least = OffenceLevel.SWEARING if stem in self._added else OffenceLevel.SAFE
        written, stem = stem, _unaccented(stem)
        spellings = {written, stem, _DRAWN_OUT.sub(r"\1", stem), _DRAWN_OUT.sub(r"\1\1", stem)}
        single = re.sub(r"(.)\1+", r"\1", stem)
        for level, listed in self._lists.items():
            if single in listed.roots or any(each in listed for each in spellings):
                return least if written in self._decent or stem in self._decent else level
        return least


def _spelt_out(endings: str) -> list[str]:
    """Endings stand between spaces. `it|ill-a|as` is `ita itas illa illas`."""
    return [
        "".join(parts)
        for ending in endings.split()
        for parts in product(*(place.split("|") for place in ending.split("-")))
    ]


def _root_pattern(entry: str) -> str:
    """Where an entry has no star, the word must start or end."""
    start = "" if entry.startswith("*") else r"\b"
    end = "" if entry.endswith("*") else r"\b"
    return start + entry.strip("*") + end


def _unaccented(word: str) -> str:
    if word.isascii():
        return word
    return "".join(c for c in unicodedata.normalize("NFKD", word) if not unicodedata.combining(c))
