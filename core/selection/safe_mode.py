"""Which words safe mode keeps off the screen."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

import pygtrie

from models.text.tokens import fold

WORD_LIST = Path(__file__).with_name("offensive.txt")
ENDINGS = ("", "s", "es", "z", "ed", "er", "ers", "ing", "in", "y", "ier", "iest", "ies", "ish")


def mask(word: str) -> str:
    return word[:1] + "*" * (len(word) - 1)


def _inflections(stem: str) -> Iterator[str]:
    for base in {stem, stem + stem[-1], stem.removesuffix("e"), stem.removesuffix("y")}:
        yield from (base + ending for ending in ENDINGS[base != stem :])


class OffensiveWords:
    """The project's list, with the words that the user allows or adds."""

    def __init__(self, allowed: Iterable[str] = (), added: Iterable[str] = ()) -> None:
        roots: list[str] = []  # offensive wherever in a word they stand
        self._listed: set[str] = set()
        self._decent: set[str] = set()
        lines = WORD_LIST.read_text(encoding="utf-8").splitlines()
        for entry in " ".join(line for line in lines if not line.startswith("#")).split():
            if entry.startswith("!"):
                self._decent.add(entry[1:])
            elif entry.startswith("*"):
                roots.append(entry.strip("*"))
            elif entry.endswith("+"):
                self._listed.update(_inflections(entry[:-1]))
            else:
                self._listed.update((entry, entry.removesuffix("s") + "s"))
        self._roots = re.compile("|".join(roots))
        self._verdicts = pygtrie.CharTrie()  # the user's, which overrule the list
        for words, offensive in ((added, True), (allowed, False)):
            for word in filter(None, map(fold, words)):
                self._verdicts.update(dict.fromkeys(_inflections(word), offensive))
        self._judge = lru_cache(maxsize=20_000)(self._is_offensive)

    def __contains__(self, word: str) -> bool:
        return self._judge(word)

    def _is_offensive(self, word: str) -> bool:
        word = fold(word)
        stem = word.removesuffix("'s")
        verdict: bool | None = self._verdicts.get(stem) if self._verdicts else None
        if verdict is not None:
            return verdict
        if not stem.isascii():
            stem = unicodedata.normalize("NFKD", stem).encode("ascii", "ignore").decode()
        if stem in self._decent:
            return False
        # Only the half before an apostrophe counts, as in "shit'll".
        return stem.split("'")[0] in self._listed or bool(self._roots.search(stem))
