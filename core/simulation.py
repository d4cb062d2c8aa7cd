"""An ideal typist, who takes each word as soon as it is listed."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from core.context import context_at
from core.predictor import Predictor
from models.text.tokens import WORD, fold


@dataclass(frozen=True)
class Typist:
    window: int = 5
    exact_case: bool = False
    fresh: bool = False  # reads every list, so that the words below the top give way


@dataclass
class Tally:
    """Keys over words alone: a word costs its letters and one separator, a pick one key."""

    words: int = 0
    next_word_hits: int = 0
    documents: list[tuple[int, int]] = field(default_factory=list)  # keys without, and with

    @property
    def keys_without(self) -> int:
        return sum(without for without, _ in self.documents)

    @property
    def savings(self) -> float:
        return 100 * (1 - sum(used for _, used in self.documents) / self.keys_without)

    @property
    def next_word(self) -> float:
        return 100 * self.next_word_hits / self.words

    @property
    def limit(self) -> float:
        """The savings if every word were listed before its first letter."""
        return 100 * (1 - self.words / self.keys_without)


def simulate(predictor: Predictor, texts: Iterable[str], typist: Typist) -> Tally:
    tally = Tally()
    for text in texts:
        without = used = 0
        for word in WORD.finditer(text):
            keys = _keys_for(predictor, word, typist)
            without += len(word.group()) + 1
            used += keys
            tally.words += 1
            tally.next_word_hits += keys == 1
        if without:
            tally.documents.append((without, used))
    return tally


def _keys_for(predictor: Predictor, word: re.Match[str], typist: Typist) -> int:
    def spelling(text: str) -> str:
        return text.replace("’", "'") if typist.exact_case else fold(text)

    before = word.string[: word.start()]
    letters = word.group()
    passed: frozenset[str] = frozenset()
    for typed in range(len(letters)):
        context = replace(context_at(before + letters[:typed]), passed=passed)
        listed = predictor.suggest(context, typist.window)
        if typist.fresh:
            passed = passed.union(each.word for each in listed[1:])
        if spelling(letters) in (spelling(each.text) for each in listed):
            return typed + 1
    return len(letters) + 1
