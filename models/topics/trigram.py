"""The smoothed trigram, with or without frequencies interpolated over topics."""

from collections.abc import Callable

import numpy as np

from models.folder import Array
from models.ngrams.discounts import modified_discounts
from models.ngrams.tables import Followers, History, NgramTables
from models.topics.options import TopicOptions
from models.topics.tables import TopicTables

SPARSE_HISTORY = 2  # a history seen at most this often is smoothed on demand

CountsAfter = Callable[[History, Followers], Array]


def rescale(weighted: Array, plain: Array) -> Array:
    """Scale a history's weighted counts to the sum of its plain ones."""
    total = weighted.sum()
    return weighted * (plain.sum() / total) if total > 0 else weighted


def discount(counts: Array, discounts: Array, *, binning: bool = True) -> Array:
    """A count loses the share that its bin loses. Unbinned, each loses what a count of 1 does."""
    bins = np.maximum(np.rint(counts), 1).astype(np.intp)
    losses = counts * discounts.take(bins, mode="clip") / bins if binning else discounts[1]
    left: Array = np.maximum(counts - losses, 0)
    return left


def smooth_on_demand(counts: Array, sparse_lambda: float) -> Array:
    """f / (f + λ) × f, to be divided by the history's count."""
    left: Array = counts / (counts + sparse_lambda) * counts
    return left


class Trigram:
    """Scores every word by discounted trigrams, which back off to bigrams and unigrams."""

    history_length = 2

    def __init__(self, tables: NgramTables, options: TopicOptions) -> None:
        self._tables = tables
        self._options = options
        self._discounts = [modified_discounts(n) for n in tables.facts["counts_of_counts"]]
        unigrams = tables.unigrams
        self._unigrams = (unigrams.continuations / unigrams.continuation_total).astype(np.float32)

    def scores(self, history: History) -> Array:
        """P(word | history) for every id."""
        return self._backed_off(history, lambda _, followers: followers.counts)

    def adapted(self, history: History, topics: TopicTables, weights: Array) -> Array:
        """The same, on frequencies interpolated by `weights`, which is P(topic | document)."""

        def interpolated(context: History, followers: Followers) -> Array:
            table = topics.ngrams[len(context) + 1]
            weighted = table.weighted_counts(context, weights, followers.words)
            return rescale(weighted, followers.counts) if self._options.rescale else weighted

        return self._backed_off(history, interpolated)

    def _backed_off(self, history: History, count: CountsAfter) -> Array:
        options = self._options
        probabilities: Array = self._unigrams.copy()
        for order, followers in self._tables.by_order(history).items():
            counts = count(history[1 - order :], followers)
            if not counts.any():
                continue
            total = counts.sum() * followers.total / followers.counts.sum()  # with what was pruned
            if options.sparse_lambda and total <= SPARSE_HISTORY + 1e-6:
                kept = smooth_on_demand(counts, options.sparse_lambda) / total
            else:
                kept = discount(counts, self._discounts[order - 2], binning=options.binning) / total
            probabilities *= np.float32(1 - kept.sum())
            probabilities[followers.words] += kept
        return probabilities
