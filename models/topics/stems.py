"""An index of stems in place of words, made when the option asks for it."""

from collections.abc import Callable, Sequence

import numpy as np

from models.sparse import SparseRows
from models.topics.tables import TermIndex, TopicTables, inverse_topic_frequency


def stem_index(tables: TopicTables, words: Sequence[str], stem: Callable[[str], str]) -> TermIndex:
    """Index the topics by stem, summing the counts of each stem's words."""
    # A stem takes the id of its first word.
    first: dict[str, int] = {}
    stems = map(stem, words)
    stem_of = np.array([first.setdefault(each, index) for index, each in enumerate(stems)])
    size = len(tables.labels)
    members, counts, lengths = tables.by_topic.gather(np.arange(size))
    pairs, place = np.unique(
        stem_of[members] * size + np.repeat(np.arange(size), lengths), return_inverse=True
    )
    terms, topics, counts = pairs // size, pairs % size, np.bincount(place, counts)
    itf = inverse_topic_frequency(np.bincount(terms, minlength=len(words)), size)
    return TermIndex(
        SparseRows(terms.searchsorted(np.arange(len(words) + 1)), topics, counts),
        itf,
        np.sqrt(np.bincount(topics, counts * itf[terms] ** 2, size)),
        np.bincount(topics, minlength=size),
        tables.index.totals,
        stem_of,
    )
