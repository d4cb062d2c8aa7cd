"""The document's style, which is judged by its parts of speech."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import ClassVar, Self

import numpy as np

from core.prediction.mixing.evidence import SourceWeights
from core.prediction.sources.source import Setup, Situation, Source
from core.suggestion import Finding
from models.errors import ForewordError
from models.folder import Array
from models.model import Model
from models.styles.names import plain_name
from models.text.tokens import END

POOLED = "pooled"  # pinned in place of a style: one tag model for all
LEAST_TAGS = 12  # before a style is named
RECENT_BLOCKS = 6  # about 500 words
SHOWN = 4  # styles, and parts of speech


def check_style(model: Model, style: str | None) -> None:
    """Raise an error if a model cannot have a style pinned."""
    if style is None:
        return
    if model.styles is None:
        raise model.lacking("--tagged")
    if style not in (POOLED, *model.styles.styles):
        raise ForewordError(f"no style is called {style}; try {', '.join(model.styles.styles)}")


class StyleSource(Source):
    """Favours the words that are usual in this kind of writing.

    Alone, it is Trnka's tag model, which favours the parts of speech that are likely next. In a
    mixture the other sources know those better, so it gives only the style's own word rates, and
    judges the style once a sentence.
    """

    name = "style"
    meaning = "suits this kind of writing"
    default_weights: ClassVar[SourceWeights] = {"word power": (0.6,)}

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        assert setup.model.styles
        self._tables, self._is_alone = setup.model.styles, setup.is_alone
        self._unigrams = setup.ngrams.unigrams
        self._word_factors = lru_cache(maxsize=1)(self._word_factors_of)
        self._judged = lru_cache(maxsize=1)(self._judge)

    @classmethod
    def open(cls, setup: Setup) -> Self | None:
        if setup.is_alone and not setup.model.styles:
            raise setup.model.lacking("--tagged")
        return cls(setup) if setup.model.styles else None

    def detected(self, situation: Situation) -> str | None:
        """The document's style, if it is pinned or there is enough to go on."""
        if situation.policy.style:
            return situation.policy.style
        tokens = self._judged_tokens(situation)
        if len(tokens) < LEAST_TAGS:
            return None
        return self._tables.styles[self._judged(tokens, None).argmax()]

    def factor(self, situation: Situation) -> Array | None:
        if self._is_alone:
            # P_style(w) / P(w), since P(w | tag) = P(tag | w) P(w) / P(tag).
            ratios = self._next_tags(situation) / self._tag_rates
            return self._tables.by_tags(ratios.astype(np.float32))
        if situation.policy.style == POOLED:
            return None
        pinned = situation.policy.style
        return self._word_factors(() if pinned else self._judged_tokens(situation), pinned)

    def findings(self, situation: Situation, show: Callable[[str], str]) -> list[Finding]:
        weights = self._judged(self._judged_tokens(situation), situation.policy.style)
        names = list(map(plain_name, self._tables.tags))
        kinds = sorted(set(names))
        by_kind = np.bincount(list(map(kinds.index, names)), self._next_tags(situation))
        return [
            Finding("Styles", _leading(self._tables.styles, weights)),
            Finding("Next", _leading(kinds, by_kind)),
        ]

    @cached_property
    def _tag_rates(self) -> Array:
        """P(tag) as the vocabulary has it, so that each P(word | tag) sums to one."""
        rates: Array = np.maximum(self._tables.tag_totals(self._unigrams), 1e-9)
        return rates

    def _judged_tokens(self, situation: Situation) -> tuple[str, ...]:
        """The recent tokens; in a mixture, only up to the end of the last whole sentence."""
        tokens = situation.surroundings.last_tokens(RECENT_BLOCKS)
        if self._is_alone:
            return tuple(tokens)
        unfinished = tokens[::-1].index(END) if END in tokens else len(tokens) % LEAST_TAGS
        return tuple(tokens[: len(tokens) - unfinished])

    def _judge(self, tokens: Sequence[str], pinned: str | None) -> Array:
        """P(style | document)."""
        if pinned in self._tables.styles:
            return np.array([1.0 if name == pinned else 0.0 for name in self._tables.styles])
        if not tokens:  # without the tagger, which is slow to load
            return np.full(len(self._tables.styles), 1 / len(self._tables.styles))
        return self.model.style_identifier.weights(self.model.tagger.tag(tokens))

    def _word_factors_of(self, tokens: Sequence[str], pinned: str | None) -> Array:
        return self._tables.by_styles(self._judged(tokens, pinned), self.weights["word power"][0])

    def _next_tags(self, situation: Situation) -> Array:
        """P(the next tag | the last two, the document)."""
        pinned = situation.policy.style
        tags = self.model.tagger.tag(situation.surroundings.last_tokens(RECENT_BLOCKS))
        before, last = [0, 0, *tags[-2:]][-2:]
        history = (before if last else 0, last)  # a sentence starts afresh
        if pinned == POOLED:
            pooled: Array = self._tables.pooled[history]
            return pooled
        weights = self._judged(self._judged_tokens(situation), pinned)
        return self._tables.next_tags(history, weights)


def _leading(names: list[str], shares: Array) -> list[tuple[str, float | None]]:
    return [(names[i], shares[i]) for i in np.argsort(-shares)[:SHOWN] if shares[i] > 0]
