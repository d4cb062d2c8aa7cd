"""How likely each word is to have been misspelt as what was typed."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache

import numpy as np

from models.folder import Array
from models.spelling.edits import LONGEST, EditMatcher
from models.text.sounds import Sounds, unmarked
from models.vocabulary import AFTER_ALL

# P(what was typed | the word), roughly. Set on codespell's list and on held-out typing.
UNMARKED_WORD = 0.3  # the whole word, but for an apostrophe or accent
UNMARKED_START = 0.02
BY_EDITS = {1: 3e-3, 2: 2e-5}
BY_SOUND = 2e-6  # however many edits that takes
SOUNDS_ALIKE = 30.0  # times likelier, as a slip, if the word sounds the same
FOREIGN_LETTER = 0.1  # times as likely if a letter was typed that the word does not have
UNFINISHED = 0.03  # times as likely if the word goes on beyond what was typed
LEAST_LETTERS = {1: 3, 2: 4}  # typed, before so many edits are looked for


class _SortedKeys:
    def __init__(self, keys: Sequence[str], indexes: Array) -> None:
        order = sorted(range(len(keys)), key=keys.__getitem__)
        self._keys, self._indexes = [keys[i] for i in order], indexes[order]

    def find(self, start: str) -> tuple[Array, Array]:
        """The indexes whose key is `start`, and those whose key goes on from it."""
        first = bisect_left(self._keys, start)
        longer, end = (bisect_left(self._keys, start + last, first) for last in (" ", AFTER_ALL))
        return self._indexes[first:longer], self._indexes[longer:end]


class Corrector:
    """Each index is built when first needed; `prepare` builds them ahead."""

    def __init__(
        self, words: Sequence[str], by_edits: Array, by_sound: Array, sounds: Sounds
    ) -> None:
        self._words, self._sound_of = words, sounds.of
        self._by_edits, self._by_sound = by_edits, by_sound  # the indexes of the words to know so

    def prepare(self) -> None:
        _ = self._marked, self._matcher, self._sounds

    def unmarked(self, typed: str) -> list[tuple[Array, float]]:
        """Groups of indexes, each with its likelihood: words that `typed` lacks only marks of."""
        whole, longer = self._marked.find(unmarked(typed))
        return [(whole, UNMARKED_WORD), (longer, UNMARKED_START)]

    def misspelt(
        self, typed: str, scores: Callable[[Array], Array], best: float, least: float
    ) -> list[tuple[Array, float]]:
        """The same for slips and spellings by sound. A word may be in several groups.

        A group is skipped if the `best` score, times its likelihood, could not pass `least`.
        """
        typed = unmarked(typed)
        if not LEAST_LETTERS[1] <= len(typed) <= LONGEST:
            return []
        sound = self._sound_of(typed)
        alike, alike_start = self._sounds.find(sound)
        groups = [(alike, BY_SOUND)]
        if len(sound) >= LEAST_LETTERS[1]:
            groups.append((alike_start, BY_SOUND * UNFINISHED))
        best = max(best, scores(alike).max() * SOUNDS_ALIKE) if len(alike) else best
        for edits, likelihood in BY_EDITS.items():
            if len(typed) >= LEAST_LETTERS[edits] and best * likelihood > least:
                whole = self._by_edits[self._matcher.starting_like(typed, edits, whole=True)]
                both = np.array(list(set(whole.tolist()).intersection(alike.tolist())), np.intp)
                groups += [(whole, likelihood), (both, likelihood * SOUNDS_ALIKE)]
                if best * likelihood * UNFINISHED > least:
                    groups.append(
                        (
                            self._by_edits[self._matcher.starting_like(typed, edits)],
                            likelihood * UNFINISHED,
                        )
                    )
        return groups

    @cached_property
    def _marked(self) -> _SortedKeys:
        marked = [i for i, word in enumerate(self._words) if "'" in word or not word.isascii()]
        return _SortedKeys([unmarked(self._words[i]) for i in marked], np.array(marked, np.intp))

    @cached_property
    def _matcher(self) -> EditMatcher:
        return EditMatcher(unmarked(self._lines(self._by_edits)))

    @cached_property
    def _sounds(self) -> _SortedKeys:
        keys = self._sound_of(self._lines(self._by_sound)).split("\n")
        return _SortedKeys(keys[: len(self._by_sound)], self._by_sound)

    def _lines(self, indexes: Array) -> str:
        return "\n".join(map(list(self._words).__getitem__, indexes.tolist()))


@lru_cache(maxsize=16)
def corrector_of(words: tuple[str, ...], sounds: Sounds) -> Corrector:
    """For a handful of words, such as the names in a document."""
    return Corrector(words, np.arange(len(words)), np.arange(len(words)), sounds)
