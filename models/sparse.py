"""A sparse matrix of counts, stored row by row."""

from typing import NamedTuple

import numpy as np

from models.folder import Array, ModelFolder
from models.ngrams.tables import CodedColumn


def ranges(starts: Array, lengths: Array) -> Array:
    """The ranges `start` to `start + length`, one after another."""
    ends = lengths.cumsum()
    places: Array = np.arange(lengths.sum()) + np.repeat(starts - (ends - lengths), lengths)
    return places


class Gathered(NamedTuple):
    """The entries of several rows, end to end."""

    columns: Array
    counts: Array
    lengths: Array  # of each row


class SparseRows(NamedTuple):
    """Rows of (column, count) entries, end to end, with where each row starts."""

    starts: Array
    columns: Array | CodedColumn
    counts: Array | CodedColumn

    @classmethod
    def load(cls, folder: ModelFolder, name: str) -> "SparseRows":
        """Open a matrix that is stored under a name."""
        columns, counts = (CodedColumn(folder, f"{name}.{part}") for part in ("columns", "counts"))
        return cls(folder.array(f"{name}.starts"), columns, counts)

    def lengths(self, rows: Array) -> Array:
        """How many entries each of some rows has."""
        lengths: Array = (self.starts[rows + 1] - self.starts[rows]).astype(np.intp)
        return lengths

    def row(self, row: int) -> tuple[Array, Array]:
        """One row's columns and counts."""
        span = slice(self.starts.item(row), self.starts.item(row + 1))
        return self.columns[span].astype(np.intp), self.counts[span]

    def gather(self, rows: Array) -> Gathered:
        """The entries of some rows."""
        lengths = self.lengths(rows)
        places = ranges(self.starts[rows].astype(np.intp), lengths)
        return Gathered(self.columns[places].astype(np.intp), self.counts[places], lengths)


def tally(ids: Array, weights: Array) -> tuple[Array, Array]:
    """The distinct ids, and each one's summed weight. Several times quicker than `np.unique`."""
    bits = len(ids).bit_length()
    ordered = np.sort(ids.astype(np.int64) << bits | np.arange(len(ids)))  # each with its place
    places, ordered = ordered & ((1 << bits) - 1), ordered >> bits
    starts = np.flatnonzero(np.concatenate([[True], ordered[1:] != ordered[:-1]])[: len(ids)])
    return ordered[starts], np.add.reduceat(weights[places], starts)
