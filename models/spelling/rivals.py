"""The words that a common real word may have been written for, worked out ahead of time."""

from functools import cached_property, lru_cache
from math import exp

from models.language import Language
from models.lines import Lines


class RivalTable:
    """Reads `rivals.txt`. A line has a word, and then each rival with the nats of that slip."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self.likelihoods = lru_cache(maxsize=5_000)(self._read)

    def _read(self, word: str) -> dict[str, float]:
        """P(this folded word is written | a rival is meant), for each of its rivals."""
        index = self._lines.first_from(f"{word} ")
        first, *rest = self._lines[index].split() if index < len(self._lines) else [""]
        if first != word:
            return {}
        return {rival: exp(-float(nats)) for rival, nats in zip(rest[::2], rest[1::2], strict=True)}

    @cached_property
    def _lines(self) -> Lines:
        return self._language.sorted_lines("rivals")
