"""What is particular to a language. It is data, in `languages/CODE/`."""

import json
import tomllib
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import Any

from models.lines import Lines
from models.text.dialects import Dialects
from models.text.sounds import Sounds
from models.text.tokenizer import Tokenizer

FOLDER = Path(__file__).parent / "languages"


class Language:
    def __init__(self, code: str = "en") -> None:
        self.code, self.folder = code, FOLDER / code
        self._facts = facts = self.table("language")
        self.stemmer: str = facts["stemmer"]
        self.one_letter_words = frozenset(facts["one_letter_words"].split())
        self.always_capital = frozenset(facts["always_capital"].split())
        self.possessive: str = facts["possessive"]
        self.contractions = tuple(facts["contractions"].split())
        self.clitics = tuple(facts["clitics"].split())
        self.plural = tuple(facts["plural"].split())
        self.leading_words = frozenset(facts["leading_words"].split())
        self.keyboard: list[str] = facts["keyboard"]
        self.replies: dict[str, str] = facts["replies"]
        self.tokenizer = Tokenizer(
            facts["titles"].split(), facts["abbreviations"].split(), self.is_always_capital
        )

    def table(self, name: str) -> dict[str, Any]:
        return tomllib.loads((self.folder / f"{name}.toml").read_text(encoding="utf-8"))

    @cached_property
    def sounds(self) -> Sounds:
        return Sounds(self._facts["sounds"])

    @cached_property
    def weights(self) -> dict[str, dict[str, list[float]]]:
        """By source, what was tuned in place of its defaults."""
        tuned: dict[str, Any] = json.loads((self.folder / "weights.json").read_bytes())
        return tuned

    @cached_property
    def dictionary(self) -> Lines:
        """The real words, folded and in order."""
        return Lines((self.folder / "dictionary.txt").read_bytes())

    @cached_property
    def dialects(self) -> Dialects:
        return Dialects(self.folder / "dialects.txt")

    @cached_property
    def slips(self) -> dict[str, dict[str, float]]:
        """The error model's fitted weights."""
        fitted: dict[str, Any] = json.loads((self.folder / "slips.json").read_bytes())
        return fitted

    @cached_property
    def preamble(self) -> str:
        """Model-written everyday sentences, for the large model to go on."""
        return (self.folder / "preamble.txt").read_text(encoding="utf-8")

    @cached_property
    def stem(self) -> Callable[[str], str]:
        import Stemmer  # few keys need it

        stem: Callable[[str], str] = Stemmer.Stemmer(self.stemmer).stemWord
        return stem

    def owner(self, word: str) -> str:
        """A folded word without its possessive ending."""
        return word.removesuffix(self.possessive)

    def is_always_capital(self, word: str) -> bool:
        return word.partition("'")[0] in self.always_capital


def phrases(entries: str) -> Iterator[tuple[str, ...]]:
    """Entries stand between commas. `door|alarm code` is `door code` and `alarm code`."""
    for entry in filter(str.strip, entries.split(",")):
        yield from product(*(place.split("|") for place in entry.split()))
