"""Words that are made from others by rule: "unhashable" from "hash"."""

from collections.abc import Iterator

from models.language import Language

LEAST_BASE = 4  # letters; a shorter word is part of too many others by chance


class Derivations:
    """Takes a language's regular prefixes and endings off a word."""

    def __init__(self, language: Language) -> None:
        rules = language.usage.get("derivations", {})
        self._prefixes: list[str] = rules.get("prefixes", "").split()
        self._suffixes: list[list[str]] = rules.get("suffixes", [])
        self._inflections: list[list[str]] = rules.get("inflections", [])

    def bases(self, word: str) -> Iterator[str]:
        """What a word would be derived from, by one prefix or suffix."""
        for prefix in self._prefixes:
            if word.startswith(prefix) and len(word) - len(prefix) >= LEAST_BASE:
                yield word.removeprefix(prefix)
        yield from _without_endings(word, self._suffixes)

    def uninflected(self, word: str) -> Iterator[str]:
        """What a word would be the plural or another form of."""
        return _without_endings(word, self._inflections)


def _without_endings(word: str, endings: list[list[str]]) -> Iterator[str]:
    for ending, replaced in endings:
        base = word.removesuffix(ending) + replaced
        if word.endswith(ending) and len(base) >= LEAST_BASE:
            yield base
