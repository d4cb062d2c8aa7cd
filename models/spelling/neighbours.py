"""A quick first sieve: the words that are near some letters, by spelling or by sound."""

from bisect import bisect_right
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from models.folder import Array
from models.lines import Lines
from models.spelling.edits import MOST_EDITS, EditMatcher, WordSet, members
from models.text.sounds import Sounds, unmarked

# Letters or sounds that must have been typed before 0, 1 and 2 edits are looked for.
WHOLE_FROM, SOUND_FROM = (1, 2, 3), (1, 2, 5)
BEGUN_FROM, SOUND_BEGUN_FROM = (2, 3, 6), (3, 6)
# Roughly what an edit costs, in nats. They only choose which words the error model gets to see.
EDIT_COST, SOUND_COST, FIRST_LETTER_COST = 2.0, 1.5, 1.5
FAR = MOST_EDITS + 1  # edits, for a word that is further than is looked
HELD_SEARCHES = 500  # the same first letters recur, word after word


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
        self._near = lru_cache(maxsize=HELD_SEARCHES)(self._search)

    def sound(self, index: int) -> str:
        """How the word at an index sounds."""
        return self._keys[index]

    def near(self, typed: str, sound: str, *, whole: bool) -> Near:
        """The words that are like what was typed, or else that start like it."""
        return self._near(typed, sound, whole)

    def _search(self, typed: str, sound: str, whole: bool) -> Near:
        letters, sounds = (WHOLE_FROM, SOUND_FROM) if whole else (BEGUN_FROM, SOUND_BEGUN_FROM)
        plain = unmarked(typed)
        by_letters = _within_each_distance(self._by_letters, plain, letters, whole)
        by_sound = _within_each_distance(self._by_sound, sound, sounds, whole)
        if not (by_letters or by_sound):
            return Near(np.zeros(0, np.int32), np.zeros(0, np.float16))
        indexes, is_within = members(by_letters + by_sound)
        costs = EDIT_COST * _edits(is_within[: len(by_letters)])
        costs += SOUND_COST * _edits(is_within[len(by_letters) :])
        costs[self._firsts[indexes] != plain[:1]] += FIRST_LETTER_COST
        return Near(indexes.astype(np.int32), costs.astype(np.float16))  # exact, and small to keep


def _within_each_distance(
    matcher: EditMatcher, typed: str, least: tuple[int, ...], whole: bool
) -> list[WordSet]:
    """The words within no edit, within one, and so on, as far as is looked for so many letters."""
    distances = range(bisect_right(least, len(typed)))
    return [matcher.starting_like(typed, edits, whole=whole) for edits in distances]


def _edits(is_within: Array) -> Array:
    """How many edits away each word is. Row n of the table marks the words within n edits."""
    edits = np.full(is_within.shape[1], FAR, np.float32)
    for distance in reversed(range(len(is_within))):
        edits[is_within[distance]] = distance
    return edits
