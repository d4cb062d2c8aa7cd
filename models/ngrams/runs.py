"""The probabilities of many short runs of tokens at once, by interpolated trigrams."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from models.folder import Array
from models.ngrams.tables import History, NgramTables

DISCOUNT = 0.8  # absolute, from each count (Ney, Essen and Kneser 1994)
GIVEN = 2  # tokens at the start of a run, which are only its history


def log_probabilities(tables: NgramTables, runs: Sequence[History]) -> Array:
    """The log probability of each run of ids, after its first `GIVEN`."""
    lengths = np.fromiter(map(len, runs), np.intp, len(runs))
    ids = np.fromiter(chain.from_iterable(runs), np.intp)
    owners = np.repeat(np.arange(len(runs)), lengths)
    is_scored = np.arange(len(ids)) - (lengths.cumsum() - lengths)[owners] >= GIVEN
    unigrams = tables.unigrams
    probabilities = (unigrams.continuations[ids] + 1) / unigrams.continuation_total
    for seen in tables.look_up_along(ids):
        left = seen.totals - seen.kept_totals + DISCOUNT * seen.kept_words
        mixed = np.maximum(seen.counts - DISCOUNT, 0) + left * probabilities
        probabilities = np.where(seen.has_context, mixed / seen.totals, probabilities)
    return np.bincount(owners[is_scored], np.log(probabilities[is_scored]), len(runs))
