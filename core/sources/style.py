"""The document's style, as the parts of speech that it makes likely next."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from core.context import Passage
from core.document import DocumentReader
from core.selection.selector import Selector
from core.sources.backoff import Backoff
from core.suggestion import Finding
from models.errors import ForewordError
from models.folder import Array
from models.model import Model
from models.ngrams.tables import History
from models.styles.identification import StyleIdentifier
from models.styles.tables import StyleTables
from models.styles.tagger import Tagger

POOLED = "pooled"  # pinned in place of a style: one tag model for all
LEAST_TAGS = 12  # before a style is named
RECENT_BLOCKS = 6  # about 500 words
SHOWN = 4
TINY = np.finfo(np.float32).tiny


@dataclass(frozen=True)
class Reading:
    tags: int
    weights: Array  # P(style | document)
    next_tags: Array


class WordFrequencies:
    """P(word): what the style factor multiplies when no n-grams take part."""

    history_length = 1

    def __init__(self, model: Model) -> None:
        unigrams = model.ngrams.unigrams
        self._rates = (unigrams.counts / unigrams.total).astype(np.float32)

    def scores(self, history: History) -> Array:
        return self._rates


class Style:
    name = "style"

    def __init__(
        self, tables: StyleTables, reader: DocumentReader, backoff: Backoff, word_power: float
    ) -> None:
        self.styles = tables.styles
        self.pinned: str | None = None
        self._tables, self._reader, self._backoff = tables, reader, backoff
        self._word_power = word_power
        self._tagger, self._identifier = Tagger(tables), StyleIdentifier(tables)
        self._read = lru_cache(maxsize=1)(self._reading)
        self._unigrams = backoff.scores(())
        class_rates = np.bincount(tables.word_classes, self._unigrams, tables.tag_shares.shape[1])
        # P(tag) as the vocabulary has it, so that each P(word | tag) sums to one.
        self._tag_rates = tables.tag_shares @ class_rates.astype(np.float32)

    def pin(self, style: str | None) -> None:
        if style not in (None, POOLED, *self.styles):
            raise ForewordError(f"no style is called {style}; try {', '.join(self.styles)}")
        self.pinned = style

    def detected(self, passage: Passage) -> str | None:
        reading = self._read(passage, self.pinned)
        is_sure = reading.tags >= LEAST_TAGS
        return self.pinned or (self.styles[reading.weights.argmax()] if is_sure else None)

    def factors(self, passage: Passage, word_power: float | None = None) -> Array:
        """Put P_style(w) in place of the unigram P(w) that the n-grams back off to."""
        tables, reading = self._tables, self._read(passage, self.pinned)
        # P_style(w) / P(w), since P(w | tag) = P(tag | w) P(w) / P(tag).
        ratios = (reading.next_tags / np.maximum(self._tag_rates, 1e-9)).astype(np.float32)
        by_class = ratios @ tables.tag_shares
        base = self._backoff.scores(self._backoff.history(self._reader.read(passage)))
        factors: Array = self._unigrams / (base + TINY)
        factors /= factors.max()  # each word's share that came from the unigrams; for most, all
        factors *= (by_class - 1).take(tables.word_classes, mode="clip")
        factors += 1
        power = self._word_power if word_power is None else word_power
        if power and self.pinned != POOLED:
            words, by_style = tables.word_ratios
            factors[words] *= (reading.weights.astype(np.float32) @ by_style) ** power
        return factors

    def findings(self, passage: Passage, selector: Selector) -> list[Finding]:
        reading = self._read(passage, self.pinned)
        return [
            Finding("Styles", _leading(self.styles, reading.weights)),
            Finding("Next", _leading(self._tables.tags, reading.next_tags)),
        ]

    def _reading(self, passage: Passage, pinned: str | None) -> Reading:
        blocks = self._reader.read(passage).before[-RECENT_BLOCKS:]
        tags = self._tagger.tag([token for block in blocks for token in block.tokens])
        before, last = [0, 0, *tags][-2:]
        history = (before if last else 0, last)  # a sentence starts afresh
        if pinned in self.styles:
            weights = (np.array(self.styles) == pinned).astype(float)
        else:
            weights = self._identifier.weights(tags)
        if pinned == POOLED:
            return Reading(len(tags), weights, self._tables.pooled[history])
        return Reading(len(tags), weights, self._tables.next_tags(history, weights))


def _leading(names: list[str], shares: Array) -> list[tuple[str, float | None]]:
    return [(names[i], shares[i]) for i in np.argsort(-shares)[:SHOWN] if shares[i] > 0]
