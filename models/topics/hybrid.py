"""The hybrid model, which treats history and topic as independent."""

import numpy as np

from models.folder import Array
from models.topics.options import TopicOptions
from models.topics.tables import TopicTables

_FLOOR = 1e-6  # keeps every word possible, and rounding errors from going below zero


def nearest_topics(weights: Array, options: TopicOptions) -> tuple[Array, Array]:
    """The heaviest topics, heaviest first, and their sharpened shares."""
    count = min(options.nearest, len(weights))
    chosen = np.flatnonzero(weights >= np.partition(weights, -count)[-count])
    topics = chosen[np.argsort(-weights[chosen], kind="stable")[:count]]
    shares = (weights[topics] / weights[topics[0]]) ** options.sharpness
    return topics, shares / shares.sum()


def word_ratios(tables: TopicTables, weights: Array, options: TopicOptions) -> Array:
    """Σ_t P(t | document) P(w | t), mixed with P(w), over P(w).

    A truncated topic spreads what it lost over its unlisted words, in proportion to P(w).
    """
    topics, shares = nearest_topics(weights, options)
    shares *= options.topic_share
    rest = 1 - options.topic_share + shares @ tables.rests[topics] + _FLOOR
    words, gains = zip(*map(tables.gains, topics.tolist()), strict=True)
    weighted = np.repeat(shares.astype(np.float32), list(map(len, words))) * np.concatenate(gains)
    ratios = np.full(len(tables.corpus), rest, np.float32)
    np.add.at(ratios, np.concatenate(words), weighted)
    return ratios


def hybrid_factors(tables: TopicTables, weights: Array, options: TopicOptions) -> Array:
    """By word id, what P(word | history) is multiplied by, before it is normalised."""
    ratios = word_ratios(tables, weights, options)
    if not options.ratio:
        ratios *= tables.corpus
    # The power, in place. NumPy's own is several times slower than a logarithm and an exponential.
    with np.errstate(divide="ignore"):
        np.log(ratios, out=ratios)
    ratios *= np.float32(options.alpha)
    return np.exp(ratios, out=ratios)
