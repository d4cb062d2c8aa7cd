"""All that is known about one word before its first letter. Letters only narrow it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from core.sources.backoff import Backoff
from models.folder import Array
from models.ngrams.tables import History

Completer = Callable[[str], dict[str, float]]


@dataclass(frozen=True)
class Share:
    """Probability that one source adds to some words, already weighted."""

    source: str
    weight: float
    ids: Array
    amounts: Array
    everywhere: Array | None = None  # more, by id, from a source that scores every known word


@dataclass
class Forecast:
    """score = weight × base × each factor + each share"""

    backoff: Backoff
    history: History
    word_of: Callable[[int], str]
    adapted: Array  # base × each factor, which sums to one
    factors: dict[str, Array] = field(default_factory=dict)
    weight: float = 1.0
    shares: list[Share] = field(default_factory=list)
    completers: list[tuple[str, float, Completer]] = field(default_factory=list)

    @cached_property
    def everything(self) -> Array:
        """The score of every token that the model knows."""
        return self.scores(None, slice(None))

    def scores(self, prefix: str | None, span: slice) -> Array:
        """The scores of the known words that start with `prefix`, whose ids are `span`."""
        if prefix == "":
            return self.everything[span]
        scores = self.backoff.scores(self.history, prefix)
        for factors in self.factors.values():
            scores = scores * factors[span]
        return scores * np.float32(self.weight) + self.added[span] if self.shares else scores

    def novel(self, prefix: str) -> dict[str, float]:
        """The scores of the words that start with `prefix` and that the model lacks."""
        found = {
            word: score for word, score in self.listed_novel.items() if word.startswith(prefix)
        }
        for _, weight, complete in self.completers if prefix else ():
            found = {word: weight * p for word, p in complete(prefix).items()} | found
        return found

    def source_weights(self) -> dict[str, float]:
        """Each source's whole weight, where the base's is 1."""
        weights = dict.fromkeys((share.source for share in self.shares), 0.0)
        for share in self.shares:
            weights[share.source] += share.weight / self.weight
        return weights

    def is_vouched_for(self, index: int) -> bool:
        """Whether the document or the user has used a word."""
        return any(index in share.ids for share in self.shares)

    def shares_of(self, index: int, prefix: str) -> dict[str, float]:
        """What each source adds to one word's score."""
        parts = dict.fromkeys((share.source for share in self.shares), 0.0)
        for share in self.shares:
            parts[share.source] += float(share.amounts[share.ids == index].sum())
            if share.everywhere is not None and index < len(share.everywhere):
                parts[share.source] += float(share.everywhere[index])
        word = self.word_of(index)
        if prefix and index >= len(self.adapted) and word not in self.listed_novel:
            for source, weight, complete in self.completers:
                parts[source] += weight * complete(prefix).get(word, 0)
        return parts

    @cached_property
    def listed_novel(self) -> dict[str, float]:
        scores: dict[str, float] = {}
        for share in self.shares:
            is_novel = share.ids >= len(self.adapted)
            ids, amounts = share.ids[is_novel].tolist(), share.amounts[is_novel].tolist()
            for word, amount in zip(map(self.word_of, ids), amounts, strict=True):
                scores[word] = scores.get(word, 0) + amount
        return scores

    @cached_property
    def added(self) -> Array:
        """The sum of the shares, for every token that the model knows."""
        added = np.zeros(len(self.adapted), np.float32)
        for share in self.shares:
            is_known = share.ids < len(added)
            added[share.ids[is_known]] += share.amounts[is_known]
            if share.everywhere is not None:
                added += share.everywhere
        return added
