"""The document's style, as the parts of speech that it makes likely next."""

from collections.abc import Callable
from functools import lru_cache
from typing import ClassVar, NamedTuple, Self

import numpy as np

from core.mixing.adapted import Factor, Ids
from core.mixing.evidence import Trust
from core.sources.source import Setup, Situation, Source
from core.suggestion import Finding
from models.errors import ForewordError
from models.folder import Array
from models.styles.identification import StyleIdentifier
from models.styles.names import plain_name
from models.styles.tagger import Tagger

POOLED = "pooled"  # pinned in place of a style: one tag model for all
LEAST_TAGS = 12  # before a style is named
RECENT_BLOCKS = 6  # about 500 words
PROBED_WORDS = 200  # some of which are sure to follow no history
SHOWN = 4
TINY = np.finfo(np.float32).tiny


class Reading(NamedTuple):
    tags: int
    weights: Array  # P(style | document)
    next_tags: Array


class StyleSource(Source):
    name = "style"
    meaning = "suits this kind of writing"
    trust: ClassVar[Trust] = {"word power": (0.6,)}

    def __init__(self, setup: Setup) -> None:
        assert setup.model.styles
        self._tables = tables = setup.model.styles
        self.styles = tables.styles
        self._word_power = 0 if setup.is_alone else setup.trust["word power"][0]
        self._tagger, self._identifier = Tagger(tables), StyleIdentifier(tables)
        self._read = lru_cache(maxsize=1)(self._reading)
        self._unigrams = setup.ngrams.unigrams
        # P(tag) as the vocabulary has it, so that each P(word | tag) sums to one.
        self._tag_rates = np.maximum(tables.tag_totals(self._unigrams), 1e-9)
        self._leaders = tables.tag_leaders(self._unigrams, self._tag_rates)

    @classmethod
    def open(cls, setup: Setup) -> Self | None:
        if setup.is_alone and not setup.model.styles:
            raise setup.model.lacking("--tagged")
        return cls(setup) if setup.model.styles else None

    def check(self, style: str | None) -> None:
        if style not in (None, POOLED, *self.styles):
            raise ForewordError(f"no style is called {style}; try {', '.join(self.styles)}")

    def detected(self, situation: Situation) -> str | None:
        reading = self._read(situation)
        is_sure = reading.tags >= LEAST_TAGS
        return situation.policy.style or (
            self.styles[reading.weights.argmax()] if is_sure else None
        )

    def factor(self, situation: Situation) -> Factor:
        """Put P_style(w) in place of the unigram P(w) that the n-grams back off to."""
        tables, reading, base = self._tables, self._read(situation), situation.base
        # P_style(w) / P(w), since P(w | tag) = P(tag | w) P(w) / P(tag).
        ratios = (reading.next_tags / self._tag_rates - 1).astype(np.float32)
        probed = slice(None, None, max(len(base) // PROBED_WORDS, 1))
        ratios /= (self._unigrams[probed] / (base[probed] + TINY)).max()
        power = np.float32(0 if situation.policy.style == POOLED else self._word_power)
        weights = reading.weights.astype(np.float32)

        def at(ids: Ids) -> Array:
            # Only the share of a word that came from the unigrams changes; for most, all of it.
            factors: Array = self._unigrams[ids] / (base[ids] + TINY) * tables.by_tags(ratios, ids)
            factors += 1
            return factors * tables.by_styles(weights, ids) ** power if power else factors

        return Factor(at, self._leaders)

    def findings(self, situation: Situation, show: Callable[[str], str]) -> list[Finding]:
        reading = self._read(situation)
        names = list(map(plain_name, self._tables.tags))
        kinds = sorted(set(names))
        places = list(map(kinds.index, names))
        return [
            Finding("Styles", _leading(self.styles, reading.weights)),
            Finding("Next", _leading(kinds, np.bincount(places, reading.next_tags))),
        ]

    def _reading(self, situation: Situation) -> Reading:
        pinned = situation.policy.style
        tags = self._tagger.tag(situation.document.last_tokens(RECENT_BLOCKS))
        before, last = [0, 0, *tags[-2:]][-2:]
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
