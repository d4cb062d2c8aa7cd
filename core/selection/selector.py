"""What may be shown, and the user's own entries."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import pygtrie

from core.context import Context
from core.selection.safe_mode import Level, OffensiveWords, mask
from core.suggestion import Suggestion
from models.language import Language
from models.text.tokens import fold

ONE_LETTER_WORDS = ("a", "i")


@dataclass
class Selector:
    level: Level = Level.SAFE
    sentence_capitals: bool = True
    offensive: OffensiveWords = field(default_factory=lambda: OffensiveWords(Language()))
    abbreviations: Mapping[str, str] = field(default_factory=dict)
    blocked: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        self._expansions = pygtrie.CharTrie({fold(k): v for k, v in self.abbreviations.items()})
        self._added = pygtrie.CharTrie()

    def add(self, forms: Iterable[str], *, replace: bool = False) -> None:
        if replace:
            self._added.clear()
        self._added.update({fold(form): form for form in forms})

    def added(self, typed: str) -> list[str]:
        """The added words that go on from what was typed, as the user wrote them."""
        prefix = fold(typed)
        found = self._added.items(prefix) if self._added.has_subtrie(prefix) else []
        return [form for word, form in sorted(found) if word != prefix and not self.blocks(word)]

    def blocks(self, word: str) -> bool:
        return word in self.blocked or word.removesuffix("'s") in self.blocked

    def censors(self, word: str) -> bool:
        return self.offensive.level(word) > self.level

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
