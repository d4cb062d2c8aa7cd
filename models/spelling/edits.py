"""Which words start within two edits of a prefix: one pass over all words at once, a bit a word."""

from collections.abc import Sequence
from functools import lru_cache, reduce
from math import ceil
from operator import or_

import numpy as np

from models.folder import Array

MOST_EDITS = 2
LONGEST = 20  # letters compared
HELD_ROWS = 12  # so that a further letter costs one row, in each of a few documents

WordSet = Array  # a bit for each word, in chunks of 64
# For one typed prefix: by (edits, letters of the word used), the words that it can be so far.
Row = dict[tuple[int, int], WordSet]


def members(sets: Sequence[WordSet]) -> tuple[Array, Array]:
    """The indexes of the words that are in any of some sets, and a table of which set has which.

    The table has a row for each set, and a column for each of those words.
    """
    table = np.array(sets)
    (chunks,) = np.bitwise_or.reduce(table).nonzero()
    bits = np.unpackbits(table.take(chunks, axis=1).view(np.uint8), axis=1).view(bool)
    places = np.flatnonzero(bits.any(axis=0))
    return chunks[places >> 6] * 64 + (places & 63), bits.take(places, axis=1)


class EditMatcher:
    """The table of edit distance, with swaps (Damerau), where each cell is a set of words."""

    def __init__(self, words: Sequence[str]) -> None:
        width = LONGEST + MOST_EDITS + 1
        table = np.fromiter(words, f"U{width}", len(words))
        self._letters = np.zeros((width, ceil(len(words) / 64) * 64), np.uint16)
        self._letters[:, : len(words)] = table[:, None].view(np.uint32).T
        self._sets: dict[tuple[int, int], WordSet] = {}
        self._row = lru_cache(maxsize=HELD_ROWS)(self._next_row)

    def starting_like(self, typed: str, edits: int, *, whole: bool = False) -> WordSet:
        """The words that start, or are wholly, within `edits` of `typed`."""
        cells = [
            words & self._has(used, 0) if whole else words
            for (spent, used), words in self._row(typed[:LONGEST]).items()
            if spent == edits
        ]
        return reduce(or_, cells)

    def _has(self, place: int, letter: int) -> WordSet:
        """The words with this letter at this place; with 0, those that have ended by then."""
        if (place, letter) not in self._sets:
            self._sets[place, letter] = np.packbits(self._letters[place] == letter).view(np.uint64)
        return self._sets[place, letter]

    def _next_row(self, typed: str) -> Row:
        if not typed:
            everything = ~self._has(0, 0)
            return {(e, used): everything for e in range(MOST_EDITS + 1) for used in range(e + 1)}
        second_last = self._row(typed[:-2]) if len(typed) > 1 else {}
        last = self._row(typed[:-1])
        letters = [ord(letter) & 0xFFFF for letter in typed[-2:]]
        row: Row = {}
        for edits in range(MOST_EDITS + 1):
            for used in range(max(len(typed) - edits, 0), len(typed) + edits + 1):
                ways = [
                    last.get((edits - 1, used - 1)),  # a wrong letter
                    last.get((edits - 1, used)),  # an extra one
                    row.get((edits - 1, used - 1)),  # a missing one
                ]
                if (same := last.get((edits, used - 1))) is not None:
                    ways.append(same & self._has(used - 1, letters[-1]))
                if (swap := second_last.get((edits - 1, used - 2))) is not None:
                    pair = self._has(used - 2, letters[-1]) & self._has(used - 1, letters[0])
                    ways.append(swap & pair)
                for words in ways:
                    if words is not None:
                        so_far = row.get((edits, used))
                        row[edits, used] = words if so_far is None else so_far | words
        return row
