"""The last stage: from scored words to the suggestions on show."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from core.context import Context
from core.selection.casing import as_typed
from core.selection.safe_mode import OffensiveWords, mask
from core.suggestion import Suggestion


@dataclass
class Selector:
    safe: bool = True
    sentence_capitals: bool = True
    offensive: OffensiveWords = field(default_factory=OffensiveWords)

    def censors(self, word: str) -> bool:
        return self.safe and word in self.offensive

    def fit_to_show(self, word: str) -> str:
        return mask(word) if self.censors(word) else word

    def select(
        self, context: Context, ranked: Iterable[tuple[str, str, float]]
    ) -> Iterator[Suggestion]:
        """Turn (word, usual form, score), best first, into suggestions; mark the censored."""
        capital = self.sentence_capitals and context.passage.starts_sentence
        is_first = True
        for word, form, score in ranked:
            text = as_typed(form, context.prefix, capital and not context.passage.bare)
            # A word typed in full saves no key, but the top word must not run away from a Tab.
            if text == context.prefix and not is_first:
                continue
            censored = self.censors(word)
            is_first = is_first and censored
            yield Suggestion(word, text, len(context.prefix), score, censored)
