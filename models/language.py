"""What is particular to a language. It is data, in `languages/CODE/`."""

import json
import tomllib
from collections.abc import Callable, Iterator, Mapping
from functools import cache, cached_property
from itertools import product
from pathlib import Path
from string import ascii_lowercase
from typing import Any

from models.errors import ForewordError
from models.folder import ModelFolder
from models.lines import Lines
from models.text.dialects import Dialects
from models.text.sounds import Sounds
from models.text.tokenizer import Tokenizer

FOLDER = Path(__file__).parent / "languages"
ENGLISH = "en"
STEM_LETTERS = 5


@cache
def catalogue() -> dict[str, Any]:
    """The `known` languages, the `refused` and `withdrawn` ones, and what is `usual`."""
    return tomllib.loads((FOLDER / "languages.toml").read_text(encoding="utf-8"))


def checked_code(code: str) -> str:
    """Return a language's code, or raise an error that says why it cannot be used."""
    if code not in catalogue()["known"]:
        unknown = f"no language has the code {code}; `foreword language list` shows them"
        raise ForewordError(catalogue()["refused"].get(code, unknown))
    return code


class Language:
    """One language's rules and data files. The larger files are read when first needed."""

    def __init__(self, code: str = ENGLISH, counted: Mapping[str, Any] | None = None) -> None:
        """`counted` is what a word list has shown, for where the language's own data is silent."""
        self.code = checked_code(code)
        self.folder = FOLDER / code
        known = catalogue()["usual"] | catalogue()["known"][code]
        self.facts = facts = known | dict(counted or {}) | self.table("language")
        self.name: str = facts["name"]
        self.one_letter_words = frozenset(facts.get("one_letter_words", "").split())
        self.always_capital = frozenset(facts["always_capital"].split())
        self.possessive: str = facts["possessive"]
        self.contractions = tuple(facts["contractions"].split())
        self.clitics = tuple(facts["clitics"].split())
        self.plural = tuple(facts["plural"].split())
        self.leading_words = frozenset(facts["leading_words"].split())
        self.gives_nouns_capitals = "nouns" in facts
        self.marks: str = facts["marks"]
        self.replies: dict[str, str] = facts["replies"]
        # Turkish has two letters i, each with its own capital.
        self.lowering = str.maketrans("I", "ı") if facts["dotless_i"] else {}
        self._raising = str.maketrans("i", "İ") if facts["dotless_i"] else {}
        self.tokenizer = Tokenizer(
            facts["titles"].split(),
            facts["abbreviations"].split(),
            self.is_always_capital,
            self.lowering,
        )

    def table(self, name: str) -> dict[str, Any]:
        """One of the language's TOML files, or nothing if it has no such file."""
        file = self.folder / f"{name}.toml"
        return tomllib.loads(file.read_text(encoding="utf-8")) if file.exists() else {}

    def lines(self, name: str) -> list[str]:
        """The lines of one of the language's lists, if it has that one, without its comments."""
        file = self.folder / f"{name}.txt"
        lines = file.read_text(encoding="utf-8").splitlines() if file.exists() else []
        return [line for line in lines if line and not line.startswith("#")]

    def sorted_lines(self, name: str) -> Lines:
        """One of the language's long lists, to search in. It is empty if there is no such list."""
        file = self.folder / f"{name}.txt"
        return Lines(file.read_bytes() if file.exists() else b"")

    @cached_property
    def letters(self) -> str:
        """Every letter and the space, the commonest first."""
        rows = self.facts.get("keyboard", [])  # in which the commonest are nearest the top left
        keys = sorted((x + y, y, key) for y, row in enumerate(rows) for x, key in enumerate(row))
        letters = "".join(key for *_, key in keys) + self.facts["letters"]
        is_latin = "e" in letters
        return "".join(dict.fromkeys(letters + (ascii_lowercase if is_latin else "")))

    @cached_property
    def usage(self) -> dict[str, Any]:
        """The rules of the spelling check."""
        return self.table("usage")

    @cached_property
    def has_safe_mode(self) -> bool:
        return (self.folder / "offensive.toml").exists()

    @cached_property
    def has_dictionary(self) -> bool:
        """Whether it has a list of real words. Without one, no word is judged to be misspelt."""
        return (self.folder / "dictionary.txt").exists()

    def upper(self, text: str) -> str:
        """A text in capitals, by this language's rules. Greek drops its accents."""
        for marked, plain in self.facts["in_capitals"]:
            text = text.lower().replace(marked, plain)
        return text.translate(self._raising).upper()

    def capitalized(self, word: str) -> str:
        """A word with its first letter as a capital. In Dutch, "ij" is one letter."""
        length = 2 if word[:2].lower() in self.facts["double_letters"] else 1
        return word[:length].translate(self._raising).upper() + word[length:]

    @cached_property
    def sounds(self) -> Sounds:
        return Sounds(self.facts["sounds"])

    @cached_property
    def dictionary(self) -> Lines:
        """The real words, folded and in order."""
        return self.sorted_lines("dictionary")

    @cached_property
    def dialects(self) -> Dialects:
        file = self.folder / "dialects.txt"
        return Dialects(file.read_text(encoding="utf-8") if file.exists() else "")

    @cached_property
    def slips(self) -> dict[str, dict[str, float]]:
        """The error model's weights. Only English's are fitted, and they serve all."""
        fitted: dict[str, Any] = json.loads((FOLDER / ENGLISH / "slips.json").read_bytes())
        return fitted

    @cached_property
    def preamble(self) -> str:
        """Model-written everyday sentences, for the large model to go on."""
        return (self.folder / "preamble.txt").read_text(encoding="utf-8")

    @cached_property
    def stem(self) -> Callable[[str], str]:
        """Snowball's stemmer, or the first letters of a word where Snowball lacks the language."""
        import snowballstemmer  # few keys need it

        algorithm = self.name.lower()
        if algorithm not in snowballstemmer.algorithms():
            return lambda word: word[:STEM_LETTERS]
        # A stemmer holds the word that it is working on, so threads cannot share one.
        return lambda word: snowballstemmer.stemmer(algorithm).stemWord(word)

    def owner(self, word: str) -> str:
        """A folded word without its possessive ending."""
        return word.removesuffix(self.possessive)

    def is_always_capital(self, word: str) -> bool:
        """Whether a folded word has a capital wherever it stands, as "I" and "I'm" do."""
        return word.partition("'")[0] in self.always_capital


def language_of(model: ModelFolder) -> Language:
    """The language that a model is of, with what its word list has shown."""
    facts = model.facts("language") if model.has("language.json") else {}
    return Language(facts.get("code", ENGLISH), facts)


def phrases(entries: str) -> Iterator[tuple[str, ...]]:
    """The phrases in a list, each as its words.

    Entries stand between commas. `door|alarm code` is `door code` and `alarm code`.
    """
    for entry in filter(str.strip, entries.split(",")):
        yield from product(*(place.split("|") for place in entry.split()))
