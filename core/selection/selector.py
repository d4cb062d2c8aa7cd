"""What may be shown, and the user's own entries."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import pygtrie

from core.context import Context
from core.selection.safe_mode import OffensiveWords, mask
from core.suggestion import Suggestion
from models.text.tokens import fold

ONE_LETTER_WORDS = ("a", "i")


@dataclass
class Selector:
    safe: bool = True
    sentence_capitals: bool = True
    offensive: OffensiveWords = field(default_factory=OffensiveWords)
    abbreviations: Mapping[str, str] = field(default_factory=dict)
    blocked: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        self._expansions = pygtrie.CharTrie({fold(k): v for k, v in self.abbreviations.items()})

    def blocks(self, word: str) -> bool:
        return word in self.blocked or word.removesuffix("'s") in self.blocked

    def censors(self, word: str) -> bool:
        return self.safe and word in self.offensive

    def fit_to_show(self, word: str) -> str:
        return mask(word) if self.censors(word) or self.blocks(fold(word)) else word

    def expansion(self, context: Context) -> Suggestion | None:
        """What the abbreviation being typed stands for, from its second letter on."""
        prefix = context.folded_prefix
        if not self.abbreviations:
            return None
        if (
            not (self._expansions.has_node(prefix) and prefix[1:])
            and prefix not in self._expansions
        ):
            return None
        name, text = min(self._expansions.items(prefix))
        return Suggestion(name, text, len(context.prefix), 1.0, is_expansion=True)
