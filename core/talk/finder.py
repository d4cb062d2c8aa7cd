"""Finding whole sentences by their first letters, their initials, or some of their words."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from core.talk.bank import Groups
from core.talk.sentence_index import plain_words
from core.talk.usage import Usage
from core.talk.weights import Weights, fitted_weights
from core.talk.word_search import WordSearch
from models.language import Language

# How well a match by initials speaks for a sentence, beside a match by its start.
SKIPPED_WORD = 0.15  # for each word whose initial was left out
UNFINISHED = 0.5  # where the sentence goes on after the last initial
TRIED = 30  # matches of each kind, of the likeliest
MOST_INITIALS = 12  # that are compared
SAID_ONCE = 0.002  # the rough chance that a sentence which was said once is the next message

Scored = tuple[int, float]  # a sentence's number, and its score for one way of matching


class Recalled(NamedTuple):
    """A whole sentence on offer."""

    text: str
    probability: float  # that it is the one that is meant
    start: int = 0  # of the part of the message that it would replace


class Finder:
    """Finds the sentences of a history and a bank that some letters may mean.

    It changes in place as messages come and go, and only one thread may use it.
    """

    def __init__(
        self,
        history: Iterable[str],
        bank: Groups,
        language: Language | None = None,
        weights: Weights | None = None,
    ) -> None:
        """The history comes newest first. The language is English, unless one is given."""
        self._weights = weights or fitted_weights()
        self._usage = Usage(bank, language or Language(), self._weights)
        self._usage.add(list(history))
        self._index = self._usage.index
        self._word_search: WordSearch | None = None

    def add(self, message: str) -> None:
        """Count a message that has just been said."""
        self._usage.add([message])
        self._word_search = None

    def remove(self, message: str, *, only_latest: bool = False) -> None:
        """Take back every time that a message was said, or only the latest."""
        self._usage.remove(message, only_latest=only_latest)
        self._word_search = None

    def follow(self, message: str) -> None:
        """Rank by how well a sentence follows on from a message, too. With "", do not."""
        self._usage.follow(message)
        self._word_search = None

    def find(
        self, typed: str, count: int, allows: Callable[[str], bool], chance_as_new: float = 0
    ) -> list[Recalled]:
        """The best sentences for what has been typed; with nothing typed, the likeliest.

        `chance_as_new` is how often a message that is none of them starts as this one does.
        """
        scores: dict[int, float] = {}
        for number, score in self._scored(typed):
            scores[number] = max(scores.get(number, 0), SAID_ONCE * score)
        total = (sum(scores.values()) + chance_as_new) or 1
        ranked = sorted(scores, key=lambda number: (-scores[number], self._usage.age_of(number)))
        found = (Recalled(self._usage.text(each), scores[each] / total) for each in ranked)
        wanted = (each for each in found if each.text != typed.strip() and allows(each.text))
        return list(islice(wanted, count))

    def _scored(self, typed: str) -> Iterator[Scored]:
        plain, is_last_word_whole = plain_words(typed), typed[-1:].isspace()
        start = f"{plain} " if plain and is_last_word_whole else plain
        yield from islice(self._by_start(start), TRIED)
        if len(plain) < 2:
            return
        self._word_search = self._word_search or WordSearch(self._usage, self._weights)
        yield from self._word_search.best(plain.split(), is_last_word_whole, TRIED)
        if " " not in plain and not is_last_word_whole:
            yield from self._by_initials(plain)

    def _by_start(self, start: str) -> Iterator[Scored]:
        sentences = self._index.words
        for number in self._usage.likeliest_first(self._index.by_start(start)):
            sentence = sentences[number]
            if sentence.startswith(start, 1) and not sentence.isspace():
                yield number, self._usage.priors.item(number)

    def _by_initials(self, letters: str) -> Iterator[Scored]:
        """A word may be skipped between two letters: `cyhm` and `chm` find "Can you help me"."""
        for gap in ("", ".??"):
            yield from islice(self._with_initials(letters, gap), TRIED)

    def _with_initials(self, letters: str, gap: str) -> Iterator[Scored]:
        pattern = re.compile(gap.join(letters[:MOST_INITIALS]))
        for number in self._usage.likeliest_first(self._index.by_initials(letters)):
            initials = self._index.initials[number]
            if found := pattern.match(initials):
                fit = SKIPPED_WORD ** abs(found.end() - len(letters))
                fit *= 1 if found.end() == len(initials) else UNFINISHED
                yield number, fit * self._usage.priors.item(number)
