"""The stored topics: each one's words, by topic and by word, and optionally its n-grams."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from models.folder import Array, ModelFolder
from models.ngrams.tables import CodedColumn, History, find
from models.sparse import SparseRows
from models.vocabulary import FIRST_WORD_ID

HISTORY_BASE = 1 << 32  # two ids make one key
HELD_ROWS = 256
DENSE_SHARE = 0.1


def inverse_topic_frequency(topics_holding: Array, topics: int) -> Array:
    """log(topics / topics that hold the word). Markers are about nothing, so they get 0."""
    itf: Array = np.log(topics / np.maximum(topics_holding, 1))
    itf[:FIRST_WORD_ID] = 0
    return itf


@dataclass(frozen=True)
class TermIndex:
    """What similarity needs. A term is a word, or a stem."""

    by_term: SparseRows
    itf: Array
    norms: Array  # of each topic's vector, whose entries are √count × itf
    distinct: Array  # terms a topic
    totals: Array  # tokens a topic
    term_of: Array | None = None  # by word id, when terms are stems

    @cached_property
    def entries(self) -> Callable[[int], tuple[Array | None, Array]]:
        """A term's topics, and its entry in each one's vector. Terms recur word after word.

        A term that many topics hold has an entry for every topic, which is quicker to add.
        """

        @lru_cache(maxsize=HELD_ROWS)
        def of(term: int) -> tuple[Array | None, Array]:
            topics, counts = self.by_term.row(term)
            entries = np.sqrt(counts) * self.itf[term]
            if len(topics) < DENSE_SHARE * len(self.norms):
                return topics, entries
            return None, np.bincount(topics, entries, len(self.norms)).astype(np.float32)

        return of


class TopicNgrams:
    """The n-grams of one order, counted in each topic."""

    def __init__(self, folder: ModelFolder, order: int) -> None:
        self._histories = folder.array(f"topics.{order}grams.histories")
        self._starts = folder.array(f"topics.{order}grams.starts")
        self._words, self._topics, self._counts = (
            CodedColumn(folder, f"topics.{order}grams.{part}")
            for part in ("words", "topics", "counts")
        )

    def weighted_counts(self, history: History, topic_weights: Array, words: Array) -> Array:
        """Σ_t weight(t) f(history, w | t), for the ascending `words` that follow the history."""
        key = history[0] * HISTORY_BASE + history[1] if len(history) == 2 else history[0]
        index = find(self._histories, key)
        assert index is not None, "every kept n-gram occurred in some topic"
        rows = slice(int(self._starts[index]), int(self._starts[index + 1]))
        weighted = topic_weights.take(self._topics[rows]) * self._counts[rows]
        counts: Array = np.bincount(self._words[rows], weighted)[words]
        return counts


class TopicTables:
    """A model's topics, opened."""

    def __init__(self, folder: ModelFolder, unigram_counts: Array) -> None:
        self._folder = folder
        self.labels = folder.lines("topics.names")  # blank for a document or a cluster
        self.by_topic = SparseRows.load(folder, "topics.by_topic")
        self.corpus = (unigram_counts / unigram_counts.sum()).astype(np.float32)  # P(word)
        totals, norms, self.rests = folder.array("topics.sizes")
        itf = inverse_topic_frequency(folder.array("topics.holding"), len(self.labels))
        by_word = SparseRows.load(folder, "topics.by_word")
        self.index = TermIndex(by_word, itf, norms, np.diff(self.by_topic.starts), totals)
        self.has_ngrams = folder.has("topics.3grams.starts.npy")
        self.gains = lru_cache(maxsize=HELD_ROWS)(self._gains)

    def _gains(self, topic: int) -> tuple[Array, Array]:
        """A topic's listed words, and how far P(word | topic) / P(word) passes the others'."""
        words, counts = self.by_topic.row(topic)
        ratios = counts / (self.index.totals[topic] * self.corpus[words])
        return words, (ratios - self.rests[topic]).astype(np.float32)

    @cached_property
    def ngrams(self) -> dict[int, TopicNgrams]:
        return {order: TopicNgrams(self._folder, order) for order in (2, 3)}

    def telling_words(self, topic: int, count: int, is_allowed: Array) -> list[int]:
        """The allowed words that set a topic furthest apart from the corpus."""
        words, counts = self.by_topic.row(topic)
        surprise = counts * self.index.itf[words] * np.where(is_allowed[words], 1, 1e-6)
        return [int(word) for word in words[np.argsort(-surprise, kind="stable")[:count]]]
