"""The stored 1- to 5-gram counts: a trie of sorted arrays, one level an order."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from models.folder import Array, ModelFolder

MAX_ORDER = 5
NO_ROW = -1
History = tuple[int, ...]  # word ids, oldest first


class Followers(NamedTuple):
    """The words kept after one context. The totals were taken before pruning."""

    words: Array  # ascending
    counts: Array
    continuations: Array  # distinct words seen before each n-gram, for Kneser-Ney
    total: int
    continuation_total: int

    def mle(self, word: int) -> float:
        """A word's share of all that followed the context."""
        index = find(self.words, word)
        return 0.0 if index is None else int(self.counts[index]) / self.total


class Pairs(NamedTuple):
    """The 2-grams that have one word in common."""

    rows: Array
    others: Array  # the other word of each
    counts: Array


class LookedUp(NamedTuple):
    """What one level knows of many n-grams. Without its context, the rest means nothing."""

    rows: Array  # NO_ROW where the n-gram was not kept
    counts: Array
    has_context: Array
    totals: Array  # of each context, before pruning
    kept_totals: Array  # and after it
    kept_words: Array


def find(ascending: Array, value: int) -> int | None:
    """The index of a value in a sorted array, or None."""
    # With a Python int, NumPy would widen the whole array before it searched.
    index = int(ascending.searchsorted(ascending.dtype.type(value)))
    return index if index < len(ascending) and ascending[index] == value else None


def _find_each(ascending: Array, values: Array) -> tuple[Array, Array]:
    """For each value, an index in a sorted array, and whether the value is there."""
    indexes = ascending.searchsorted(values.astype(ascending.dtype)).clip(max=len(ascending) - 1)
    return indexes, ascending[indexes] == values


class CodedColumn:
    """Integers stored as narrow codes into the sorted list of their distinct values."""

    def __init__(self, folder: ModelFolder, name: str) -> None:
        self.codes = folder.array(name)
        self.values = folder.array(f"{name}.values")

    def __getitem__(self, rows: Array | slice | int) -> Array:
        values: Array = self.values.take(self.codes[rows], axis=0, mode="clip")
        return values


class _Level:
    def __init__(self, folder: ModelFolder, order: int) -> None:
        self.contexts = folder.array(f"{order}grams.contexts")  # rows of the level below
        self.starts = folder.array(f"{order}grams.starts")
        self.totals = CodedColumn(folder, f"{order}grams.totals")
        self.words = CodedColumn(folder, f"{order}grams.words")
        self.counts = CodedColumn(folder, f"{order}grams.counts")

    def rows(self, context: int) -> slice:
        return slice(int(self.starts[context]), int(self.starts[context + 1]))

    def row_of(self, context: int, word: int) -> int | None:
        rows = self.rows(context)
        code = find(self.words.values, word)
        index = None if code is None else find(self.words.codes[rows], code)
        return None if index is None else rows.start + index

    def look_up(self, leads: Array, words: Array) -> LookedUp:
        """Find many n-grams at once, each by its row in the level below and by its last word."""
        contexts, has_context = _find_each(self.contexts, leads)
        codes, has_code = _find_each(self.words.values, words)
        starts, ends = self.starts[contexts].astype(np.intp), self.starts[contexts + 1]
        rows, sizes = starts.copy(), np.where(has_context & has_code, ends - starts, 0)
        while len(open_ := np.flatnonzero(sizes > 1)):  # a binary search in each context's rows
            halves = sizes[open_] // 2
            is_later = self.words.codes[rows[open_] + halves] <= codes[open_]
            rows[open_] += halves * is_later
            sizes[open_] -= halves
        is_kept = (sizes > 0) & (self.words.codes.take(rows, mode="clip") == codes)
        rows[~is_kept] = NO_ROW
        return LookedUp(
            rows=rows,
            counts=np.where(is_kept, self.counts[rows][:, 0], 0),
            has_context=has_context,
            totals=self.totals[contexts][:, 0].astype(float),
            kept_totals=self._kept_totals[contexts],
            kept_words=ends - starts,
        )

    @cached_property
    def _kept_totals(self) -> Array:
        counts = self.counts.values[:, 0].astype(np.uint32)[self.counts.codes]
        totals: Array = np.add.reduceat(counts, self.starts[:-1], dtype=np.uint32)
        return totals

    def ending(self, word: int) -> tuple[Array, Array]:
        """The rows with this last word, ascending, and for each its row in the level below."""
        code = find(self.words.values, word)
        rows = np.zeros(0, np.intp) if code is None else np.flatnonzero(self.words.codes == code)
        places = self.starts.searchsorted(rows.astype(self.starts.dtype), "right") - 1
        return rows, self.contexts[places].astype(np.intp)


class NgramTables:
    """Looks up the counts of n-grams, by word ids."""

    def __init__(self, folder: ModelFolder) -> None:
        self.facts = folder.facts("ngrams")
        counts, continuations = folder.array("1grams.counts").T.copy()
        self.unigrams = Followers(
            np.arange(len(counts)), counts, continuations, counts.sum(), continuations.sum()
        )
        self.is_word_list = not folder.has("2grams.starts.npy")
        self.rests_on_list = "prior" in self.facts  # with or without n-grams on top
        levels = [] if self.is_word_list else [_Level(folder, n) for n in range(2, MAX_ORDER + 1)]
        self._levels = levels
        # A search by last word reads a whole level.
        self._ending = lru_cache(maxsize=8)(lambda level, word: levels[level].ending(word))

    def followers(self, context: Sequence[int]) -> Followers | None:
        """What follows exactly these 1 to 4 words, or None if nothing was kept."""
        row: int | None = context[0]
        for level, word in zip(self._levels, [*context[1:], None], strict=False):
            index = None if row is None else find(level.contexts, row)
            if index is None:
                break
            if word is None:
                rows = level.rows(index)
                counts, continuations = level.counts[rows].T
                totals = level.totals[index].tolist()
                return Followers(level.words[rows].astype(np.intp), counts, continuations, *totals)
            row = level.row_of(index, word)
        return None

    def look_up_along(self, ids: Array) -> Iterator[LookedUp]:
        """Find the pair that ends at each of a row of ids, and then the triple."""
        rows = ids
        for level in self._levels[:2]:
            if not len(level.contexts):
                break
            found = level.look_up(np.concatenate([[NO_ROW], rows])[:-1], ids)
            rows = found.rows
            yield found

    def pair_count(self, first: int, second: int) -> int:
        """How often one word follows another."""
        if self.is_word_list:
            return 0
        level = self._levels[0]
        context = find(level.contexts, first)
        row = None if context is None else level.row_of(context, second)
        return 0 if row is None else int(level.counts[row][0])

    def pairs_starting(self, word: int) -> Pairs:
        """The pairs whose first word is this one."""
        level = self._levels[0]
        context = find(level.contexts, word)
        rows = slice(0, 0) if context is None else level.rows(context)
        return Pairs(np.arange(rows.start, rows.stop), level.words[rows], level.counts[rows][:, 0])

    def pairs_ending(self, word: int) -> Pairs:
        """The pairs whose second word is this one."""
        rows, firsts = self._ending(0, word)
        return Pairs(rows, firsts, self._levels[0].counts[rows][:, 0])

    def triple_counts(self, pairs: Array, word: int) -> Array:
        """How often a word follows each of some pairs, which are given by their rows."""
        rows, leads = self._ending(1, word)
        if not len(rows):
            return np.zeros(len(pairs))
        places = leads.searchsorted(pairs).clip(max=len(rows) - 1)
        return np.where(leads[places] == pairs, self._levels[1].counts[rows[places]][:, 0], 0)

    def by_order(self, history: History) -> dict[int, Followers]:
        """The followers of each ending of the history, from bigrams up."""
        found = {}
        for length in range(1, min(len(history), MAX_ORDER - 1) + 1):
            followers = self.followers(history[-length:])
            if followers is None:
                break  # a longer context is no more frequent than this one
            found[length + 1] = followers
        return found
