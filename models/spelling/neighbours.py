"""A quick first sieve: the words that are near some letters, by spelling or by sound."""

from bisect import bisect_right
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from models.folder import Array
from models.lines import Lines
from models.spelling.edits import EditMatcher
from models.text.sounds import Sounds, unmarked

# Letters or sounds that must have been typed before 0, 1 and 2 edits are looked for.
WHOLE_FROM, SOUND_FROM = (1, 2, 3), (1, 2, 5)
BEGUN_FROM, SOUND_BEGUN_FROM = (2, 3, 6), (3, 6)
# Roughly what an edit costs, in nats. They only choose which words the error model gets to see.
EDIT_COST, SOUND_COST, FIRST_LETTER_COST = 2.0, 1.5, 1.5
SHORT, HELD_SEARCHES = 3, 400  # letters; searches for so few recur, word after word


class Near(NamedTuple):
    """Some words, by their places in the list, and roughly how unlike the letters each is."""

    indexes: Array
    costs: Array


class Neighbours:
    """Indexes a list of words by their letters and by their sounds."""

    def __init__(self, words: str, sounds: Sounds) -> None:
        """`words` has one a line."""
        lines = unmarked(words)
        plain, self._keys = (Lines(f"{each}\n".encode()) for each in (lines, sounds.of(lines)))
        self._by_letters, self._by_sound = EditMatcher(plain), EditMatcher(self._keys)
        self._firsts = np.fromiter(plain, "U1", len(plain))
        self._near_short = lru_cache(maxsize=HELD_SEARCHES)(self._search)

    def sound(self, index: int) -> str:
        """How the word at an index sounds."""
        return self._keys[index]

    def near(self, typed: str, sound: str, *, whole: bool) -> Near:
        """The words that are like what was typed, or else that start like it."""
        search = self._near_short if len(typed) <= SHORT else self._search
        return search(typed, sound, whole)

    def _search(self, typed: str, sound: str, whole: bool) -> Near:
        letters, sounds = (WHOLE_FROM, SOUND_FROM) if whole else (BEGUN_FROM, SOUND_BEGUN_FROM)
        plain = unmarked(typed)
        by_letters = self._closeness(self._by_letters, plain, letters, whole)
        by_sound = self._closeness(self._by_sound, sound, sounds, whole)
        indexes = np.flatnonzero((by_letters | by_sound) != 0)
        costs = EDIT_COST * (3 - by_letters[indexes]) + SOUND_COST * (3 - by_sound[indexes])
        costs[self._firsts[indexes] != plain[:1]] += FIRST_LETTER_COST
        return Near(indexes.astype(np.int32), costs.astype(np.float16))  # exact, and small to keep

    def _closeness(
        self, matcher: EditMatcher, typed: str, least: tuple[int, ...], whole: bool
    ) -> Array:
        """For each word, 3 less the edits; 0 if it is further than is looked."""
        closeness = np.zeros(len(self._keys), np.int8)
        for edits in reversed(range(bisect_right(least, len(typed)))):
            closeness[matcher.starting_like(typed, edits, whole=whole)] = 3 - edits
        return closeness
