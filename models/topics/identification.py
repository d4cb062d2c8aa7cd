"""From a document's words to P(topic | document)."""

from typing import NamedTuple

import numpy as np

from models.folder import Array
from models.sparse import tally
from models.topics.options import TopicOptions
from models.topics.tables import TermIndex
from models.vocabulary import FIRST_WORD_ID

MOST_TOKENS = 1000  # older ones have decayed to nothing
MOST_TERMS = 50  # the lighter ones hardly move a similarity
BAYES_PRIOR = 0.5  # added to each count


class DocumentVector(NamedTuple):
    """The heaviest terms, heaviest first. weight = frequency × recency × itf."""

    terms: Array
    frequency: Array
    recency: Array  # the mean decay of the term's uses
    itf: Array

    @property
    def weights(self) -> Array:
        """Each term's weight."""
        weights: Array = self.frequency * self.recency * self.itf
        return weights


def document_vector(ids: Array, index: TermIndex, options: TopicOptions) -> DocumentVector:
    """Weigh the terms of a document, which is given as its tokens' ids."""
    newest_first = ids[::-1][:MOST_TOKENS]
    ages = np.flatnonzero((newest_first >= FIRST_WORD_ID) & (newest_first < len(index.itf)))
    used = newest_first[ages] if index.term_of is None else index.term_of[newest_first[ages]]
    decay = options.recency**ages
    recency: Array
    if options.frequency:
        terms, frequency = tally(used, np.ones(len(used), np.intp))
        recency = tally(used, decay)[1] / frequency
    else:
        terms, latest = np.unique(used, return_index=True)
        frequency, recency = np.ones_like(terms), decay[latest]
    itf = index.itf[terms] if options.inverse_topic_frequency else np.ones(len(terms))
    weights = frequency * recency * itf
    kept = np.argsort(-weights, kind="stable")[: min(MOST_TERMS, np.count_nonzero(weights))]
    return DocumentVector(terms[kept], frequency[kept], recency[kept], itf[kept])


def cosine(vector: DocumentVector, index: TermIndex) -> Array:
    """The cosine between a document's vector and each topic's."""
    weights = vector.weights
    dense, topics, products = np.zeros(len(index.norms), np.float32), [], []
    for term, weight in zip(vector.terms.tolist(), weights.tolist(), strict=True):
        holders, entries = index.entries(term)
        if holders is None:
            dense += entries * weight
        else:
            topics.append(holders)
            products.append(entries * weight)
    if topics:
        dense = dense + np.bincount(np.concatenate(topics), np.concatenate(products), len(dense))
    lengths = np.maximum(index.norms * np.sqrt(weights @ weights), np.finfo(float).tiny)
    similarity: Array = dense / lengths
    return similarity


def jaccard(vector: DocumentVector, index: TermIndex) -> Array:
    """For each topic, the terms that it shares with a document over those that either has."""
    shared = np.bincount(index.by_term.gather(vector.terms).columns, minlength=len(index.norms))
    similarity: Array = shared / (len(vector.terms) + index.distinct - shared)
    return similarity


def naive_bayes(vector: DocumentVector, index: TermIndex) -> Array:
    """P(topic) Π P(term | topic)^weight, scaled so that the likeliest topic has 1."""
    topics, counts, lengths = index.by_term.gather(vector.terms)
    seen = np.repeat(vector.weights, lengths) * np.log1p(counts / BAYES_PRIOR)
    unseen = np.log(BAYES_PRIOR / (index.totals + BAYES_PRIOR * len(index.itf)))
    logs = np.log(index.totals) + vector.weights.sum() * unseen
    logs = logs + np.bincount(topics, seen, len(logs))
    similarity: Array = np.exp(logs - logs.max())
    return similarity


def polarize(similarities: Array) -> Array:
    """Stretch similarities so that they run from 0 to 1."""
    least, most = similarities.min(), similarities.max()
    return (similarities - least) / (most - least) if most > least else similarities


def smooth(similarities: Array, gamma: float) -> Array:
    """Lift every topic by γ times the least similarity above zero."""
    lift = gamma * similarities[similarities > 0].min()
    smoothed: Array = (similarities + lift) / (similarities.max() + lift)
    return smoothed


def topic_weights(vector: DocumentVector, index: TermIndex, options: TopicOptions) -> Array | None:
    """P(topic | document), or None for a document that is empty or off topic."""
    if not len(vector.terms):
        return None
    similarities = cosine(vector, index)
    if similarities.max() <= options.least_cosine:
        return None
    if options.similarity != "cosine":
        similarities = (jaccard if options.similarity == "jaccard" else naive_bayes)(vector, index)
    if options.polarize:
        similarities = polarize(similarities)
    weights: Array = smooth(similarities, options.gamma)
    weights /= weights.sum()
    return weights
