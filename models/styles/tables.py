"""The stored tag counts, and the probabilities that come from them."""

from functools import cached_property, lru_cache

import numpy as np

from models.folder import Array, ModelFolder
from models.styles.pieces import CLITICS
from models.vocabulary import UNKNOWN_ID, Vocabulary

TAGS_A_WORD = 5
_ONES = np.ones(TAGS_A_WORD, np.float32)  # a product with these is quicker than a sum
SUFFIX_LENGTH = 4
SHORTER_PRIOR = 10.0  # uses' worth of belief in the shorter history
POOLED_PRIOR = 50.0  # and, for one style, in all styles pooled
WORD_PRIOR = 40_000.0  # the same for a style's words


def toward(counts: Array, prior: Array, weight: float) -> Array:
    """Counts along the last axis as probabilities, smoothed toward a prior."""
    smoothed: Array = (counts + weight * prior) / (counts.sum(axis=-1, keepdims=True) + weight)
    return smoothed


class StyleTables:
    """A model's styles, opened: the tags that each uses, and the tags that each word takes."""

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

    def by_tags(self, by_tag: Array) -> Array:
        """Σ_tag value(tag) P(tag | w), for every word."""
        by_class = (by_tag.take(self._class_tags) * self._class_shares) @ _ONES
        sums: Array = by_class.take(self._word_classes)
        return sums

    def by_styles(self, by_style: Array, power: float) -> Array:
        """(Σ_s P(s) P(w | s) / P(w)) to a power, for every word. Only the commonest are not 1."""
        ids, ratios = self._word_ratios
        factors = np.ones(len(self._word_classes), np.float32)
        factors[ids] = np.exp(np.float32(power) * np.log(by_style.astype(np.float32) @ ratios))
        return factors

    @cached_property
    def _word_ratios(self) -> tuple[Array, Array]:
        """The ids of the commonest words, and P(w | s) / P(w) for each style and each of them."""
        counts = self._folder.array("styles.words.counts")
        pooled = toward(counts.sum(axis=0), np.array(1 / counts.shape[1]), 1)
        ratios = toward(counts, pooled, WORD_PRIOR) / pooled
        return self._folder.array("styles.words").astype(np.intp), ratios.astype(np.float32)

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
