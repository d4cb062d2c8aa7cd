"""Words that sound or look alike, each with a hint that tells it from the others."""

from functools import cached_property

from models.language import Language
from models.text.tokens import fold


class Confusables:
    """A language's sets of them, if it has any. They are read when first needed."""

    def __init__(self, language: Language) -> None:
        self._language = language

    @cached_property
    def sets(self) -> list[dict[str, str]]:
        """Each set's hints, by folded word."""
        lines = self._language.lines("confusables")
        pairs = ((entry.split(": ") for entry in line.split(" | ")) for line in lines)
        return [{fold(word): hint for word, hint in each} for each in pairs]

    def hint(self, written: str) -> str:
        """A few words on what a word means, or nothing if it is in no set."""
        return self._hints.get(fold(written), "")

    @cached_property
    def _hints(self) -> dict[str, str]:
        return {word: hint for each in self.sets for word, hint in each.items()}
