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
    words, counts, lengths = tables.by_topic.gather(topics)
    rests = shares * tables.rests[topics]
    listed = counts * np.repeat(shares / tables.index.totals[topics], lengths)
    ratios = np.full(len(tables.corpus), 1 - options.topic_share + rests.sum() + _FLOOR, np.float32)
    gains = listed / tables.corpus.take(words) - np.repeat(rests, lengths)
    np.add.at(ratios, words, gains.astype(np.float32))
    return ratios


def hybrid_factors(tables: TopicTables, weights: Array, options: TopicOptions) -> Array:
    """What P(w | history) is multiplied by, before it is normalised."""
    ratios = word_ratios(tables, weights, options)
    factors: Array = (ratios if options.ratio else ratios * tables.corpus) ** options.alpha
    return factors
