"""Finding whole sentences by their first letters, their initials, or any word in them."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, islice

from core.talk.bank import Groups
from models.text.sounds import unmarked
from models.text.tokens import fold

# How well each way of matching speaks for a sentence, beside how often it is said.
BY_START, BY_INITIALS, BY_WORD = 1.0, 1.0, 0.3
SKIPPED_WORD, UNFINISHED = 0.15, 0.5  # among initials
USES_POWER = 3  # a sentence that was said twice is far likelier again than one said once
RECENT = 200  # messages ago, at which a use counts for three quarters
BANKED = 0.6  # uses, for the first phrase of a group
TRIED = 30  # matches of each kind, of the most often said
_SENTENCE_GAP = re.compile(r"(?<=[.!?]) (?=[^\W\d_a-z])(?<!\b\w\w\. )")  # but not after "Dr."


def _plain(text: str) -> str:
    return " ".join(re.sub(r"[^\w\s]", " ", unmarked(fold(text))).split())


class _Lines:
    """One string, which a search runs through far quicker than through a list."""

    def __init__(self, lines: Sequence[str]) -> None:
        self._text = "".join(f"\n {line}" for line in lines) + "\n"
        self._starts = list(accumulate((len(line) + 2 for line in lines), initial=0))

    def matching(self, pattern: str) -> Iterator[tuple[int, re.Match[str]]]:
        for found in islice(re.finditer(pattern, self._text), TRIED):
            yield bisect_right(self._starts, found.start()) - 1, found


class Finder:
    def __init__(self, history: Iterable[str], bank: Groups) -> None:
        """The history comes newest first."""
        uses: dict[str, float] = defaultdict(float)
        texts: dict[str, str] = {}
        banked = [
            (t, BANKED / (1 + n / 20)) for group in bank.values() for n, t in enumerate(group)
        ]
        said = [(text, 0.5 + 0.5 / (1 + age / RECENT)) for age, text in enumerate(history)]
        said += [
            (part, w / 2)
            for text, w in said
            if (parts := _SENTENCE_GAP.split(text))[1:]
            for part in parts
        ]
        for text, weight in said:
            if plain := _plain(text):
                uses[plain] += weight
                texts.setdefault(plain, text)
        for text, weight in banked:
            if plain := _plain(text):
                uses[plain] = max(uses[plain], weight)
                texts.setdefault(plain, text)
        order = sorted(uses, key=lambda plain: -uses[plain])
        self._texts, self._priors = (
            [texts[p] for p in order],
            [uses[p] ** USES_POWER for p in order],
        )
        self._order, self._words = order, _Lines(order)
        self._initials = _Lines(["".join(word[0] for word in plain.split()) for plain in order])

    def find(self, typed: str, count: int, allows: Callable[[str], bool]) -> list[str]:
        """With nothing typed, what is said most often."""
        scores: dict[int, float] = {}
        for index, fit in self._matches(_plain(typed), typed[-1:].isspace()):
            scores[index] = max(scores.get(index, 0), fit * self._priors[index])
        ranked = (self._texts[index] for index in sorted(scores, key=lambda index: -scores[index]))
        return list(
            islice((text for text in ranked if text != typed.strip() and allows(text)), count)
        )

    def _matches(self, plain: str, is_whole: bool) -> Iterator[tuple[int, float]]:
        end = r"(?=\s)" * (is_whole and bool(plain))
        yield from ((i, BY_START) for i, _ in self._words.matching(f"\n {plain}{end}"))
        if not plain[1:]:
            return
        *others, last = sorted(plain.split(), key=len)
        for index, _ in self._words.matching(f" {last}"):
            if all(f" {word}" in f" {self._order[index]}" for word in others):
                yield index, BY_WORD
        if not (others or is_whole):
            yield from self._by_initials(plain)

    def _by_initials(self, letters: str) -> Iterator[tuple[int, float]]:
        """A word may be skipped between two letters: `ctm` finds "Could you turn me"."""
        for gap in ("", ".??"):
            for index, found in self._initials.matching(f"\n {gap.join(letters[:12])}(?=(.*))"):
                skipped = len(found[0]) - 2 - len(letters)
                yield (
                    index,
                    BY_INITIALS * SKIPPED_WORD ** abs(skipped) * UNFINISHED ** bool(found[1]),
                )
