"""The n-grams read backwards: how well each word fits before the tokens that follow it."""

import numpy as np

from models.folder import Array
from models.ngrams.tables import History, NgramTables

# Uses that the next shorter history counts for. Set on held-out text.
PAIR_PRIOR, TRIPLE_PRIOR = 100, 80


def fit_before(tables: NgramTables, last: int | None, following: History) -> Array:
    """By id, P(the one or two following tokens | the last token, this word) over their usual."""
    first, counts = following[0], tables.unigrams.counts
    usual = (counts.item(first) + 1) / tables.unigrams.total
    rows, words, pairs = tables.pairs_ending(first)
    ratios = np.full(len(counts), PAIR_PRIOR, np.float32)
    ratios[words] += pairs / usual
    ratios /= counts.astype(np.float32) + PAIR_PRIOR
    if last is not None:
        leads, middles, uses = tables.pairs_starting(last)
        triples = tables.triple_counts(leads, first)
        ratios[middles] = (triples / usual + TRIPLE_PRIOR * ratios[middles]) / (uses + TRIPLE_PRIOR)
    if len(following) > 1 and (pair := tables.pair_count(*following)):
        triples = tables.triple_counts(rows, following[1]) * (counts.item(first) / pair)
        ratios[words] *= (triples + TRIPLE_PRIOR) / (pairs + TRIPLE_PRIOR)
    return ratios
