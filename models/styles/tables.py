"""The stored tag counts, and the probabilities that come from them."""

from functools import cached_property, lru_cache

import numpy as np

from models.folder import Array, ModelFolder
from models.styles.pieces import CLITICS
from models.vocabulary import UNKNOWN_ID, Vocabulary

TAGS_A_WORD = 5
_ONES = np.ones(TAGS_A_WORD, np.float32)  # a product with these is quicker than a sum
SUFFIX_LENGTH = 4
LEADING_SHARE = 5e-3  # of a tag's uses
LEAST_TAG_RATE = 1e-3  # a rarer tag is seldom expected
SHORTER_PRIOR = 10.0  # uses' worth of belief in the shorter history
POOLED_PRIOR = 50.0  # and, for one style, in all styles pooled
WORD_PRIOR = 40_000.0  # the same for a style's words


def toward(counts: Array, prior: Array, weight: float) -> Array:
    """Counts along the last axis as probabilities, smoothed toward a prior."""
    smoothed: Array = (counts + weight * prior) / (counts.sum(axis=-1, keepdims=True) + weight)
    return smoothed


class StyleTables:
    def __init__(self, folder: ModelFolder, vocabulary: Vocabulary) -> None:
        self._folder = folder
        facts = folder.facts("styles")
        self.styles: list[str] = facts["styles"]
        self.tags: list[str] = facts["tags"]
        self.capital_rates: list[float] = facts["capital_rates"]  # by tag, in mid-sentence
        self.counts = folder.array("styles.trigrams")  # style, tag -2, tag -1, tag
        pooled = self.counts.sum(axis=0, dtype=np.float64)
        self.tag_rates = toward(pooled.sum(axis=(0, 1)), np.array(1 / len(self.tags)), 1)
        bigrams = toward(pooled.sum(axis=0), self.tag_rates, SHORTER_PRIOR)
        self.pooled = toward(pooled, bigrams, SHORTER_PRIOR)  # P(tag | tag -2, tag -1)

        # Words with the same P(tag | word) share a class.
        classes = folder.array("styles.classes")
        squares = classes[:, TAGS_A_WORD:].astype(np.float32) ** 2
        self._class_tags = classes[:, :TAGS_A_WORD].copy()  # unused slots name tag 0, for nothing
        self._class_shares = squares / (squares @ _ONES)[:, None]
        self._members = folder.array("styles.members")
        self._word_classes = self._members[: len(vocabulary)]
        others = [*CLITICS, *folder.lines("styles.suffixes")]
        self._other_rows = {term: row for row, term in enumerate(others, len(vocabulary))}
        self._vocabulary = vocabulary
        self.tags_of = lru_cache(maxsize=4000)(self._tags_of)

    def tag_totals(self, by_word: Array) -> Array:
        """Σ_w value(w) P(tag | w)."""
        by_class = np.bincount(self._word_classes, by_word, len(self._class_tags))
        shared = self._class_shares * by_class[:, None]
        return np.bincount(self._class_tags.ravel(), shared.ravel(), len(self.tags))

    def tag_leaders(self, unigrams: Array, tag_rates: Array) -> Array:
        """The ids of the words whose P(word | tag) is high for some tag, however rare they are."""
        ids = np.flatnonzero(unigrams > LEADING_SHARE * LEAST_TAG_RATE)
        inverses = (1 / tag_rates).astype(np.float32)
        return ids[unigrams[ids] * self.by_tags(inverses, ids) > LEADING_SHARE]

    def by_tags(self, by_tag: Array, ids: Array | slice) -> Array:
        """Σ_tag value(tag) P(tag | w), for some words."""
        tags, shares = (
            each[ids] if isinstance(ids, slice) else each.take(ids, axis=0)
            for each in self._by_word
        )
        terms = by_tag.take(tags, mode="wrap")
        terms *= shares
        sums: Array = terms @ _ONES
        return sums

    def by_styles(self, by_style: Array, ids: Array | slice) -> Array:
        """Σ_s P(s) P(w | s) / P(w), for some words. It is 1 for all but the commonest."""
        rows, ratios = self._word_ratios
        sums: Array = ratios.take(rows[ids], axis=0) @ by_style
        return sums

    @cached_property
    def _by_word(self) -> list[Array]:
        """Each word's tags and their shares, so that a prefix's are one stretch of memory."""
        return [each.take(self._word_classes, 0) for each in (self._class_tags, self._class_shares)]

    @cached_property
    def _word_ratios(self) -> tuple[Array, Array]:
        counts = self._folder.array("styles.words.counts")
        pooled = toward(counts.sum(axis=0), np.array(1 / counts.shape[1]), 1)
        ratios = np.ones((counts.shape[1] + 1, len(counts)), np.float32)
        ratios[1:] = (toward(counts, pooled, WORD_PRIOR) / pooled).T
        rows = np.zeros(len(self._word_classes), np.min_scalar_type(len(ratios)))
        rows[self._folder.array("styles.words")] = np.arange(1, len(ratios))
        return rows, ratios

    def next_tags(self, history: tuple[int, int], style_weights: Array) -> Array:
        """Σ_s P(s) P(tag | the last two tags, s)."""
        by_style = toward(self.counts[:, *history], self.pooled[history], POOLED_PRIOR)
        mixed: Array = style_weights @ by_style
        return mixed

    def _tags_of(self, piece: str) -> dict[int, float]:
        """P(tag | a folded piece). An unknown word is judged by its ending."""
        row = self._other_rows[piece] if piece in CLITICS else self._vocabulary.id(piece)
        if row == UNKNOWN_ID:
            endings = (piece[-length:] for length in range(SUFFIX_LENGTH, 0, -1))
            row = self._other_rows[next((e for e in endings if e in self._other_rows), "")]
        tags, shares = (
            t[self._members[row]].tolist() for t in (self._class_tags, self._class_shares)
        )
        return {tag: share for tag, share in sorted(zip(tags, shares, strict=True)) if share}
