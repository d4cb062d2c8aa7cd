"""The stored tag counts, and the probabilities that come from them."""

from functools import cached_property, lru_cache

import numpy as np

from models.folder import Array, ModelFolder
from models.styles.pieces import CLITICS
from models.vocabulary import UNKNOWN_ID, Vocabulary

TAGS_A_WORD = 5
SUFFIX_LENGTH = 4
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
        squares = classes[:, TAGS_A_WORD:].T.astype(np.float32, order="C") ** 2
        self.tag_shares = np.zeros((len(self.tags), len(classes)), np.float32)
        columns = np.arange(len(classes))
        # Last slot first, since unused slots all name tag 0, with a share of nothing.
        for tags, shares in zip(
            classes.T[TAGS_A_WORD - 1 :: -1], (squares / squares.sum(axis=0))[::-1], strict=True
        ):
            self.tag_shares[tags, columns] = shares
        self._members = folder.array("styles.members")
        self.word_classes = self._members[: len(vocabulary)].astype(np.intp)
        others = [*CLITICS, *folder.lines("styles.suffixes")]
        self._other_rows = {term: row for row, term in enumerate(others, len(vocabulary))}
        self._vocabulary = vocabulary
        self.tags_of = lru_cache(maxsize=10_000)(self._tags_of)

    @cached_property
    def word_ratios(self) -> tuple[Array, Array]:
        """The commonest words' ids, and for each style P(word | style) / P(word)."""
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
        shares = self.tag_shares[:, self._members[row]].tolist()
        return {tag: share for tag, share in enumerate(shares) if share}
