"""A key that is the same for spellings that sound alike: "nolij" and "knowledge"."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

_STROKED = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ı": "i", "ß": "ss", "œ": "oe", "æ": "ae"})


def unmarked(text: str) -> str:
    """A text without its apostrophes and accents."""
    if not text.isascii():
        text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
        text = text.translate(_STROKED)
    return text.replace("'", "")


class Sounds:
    """Turns spellings into keys, by a language's rules: each a pattern and its sound."""

    def __init__(self, rules: Iterable[Sequence[str]]) -> None:
        self._rules = [(re.compile(pattern, re.MULTILINE), sound) for pattern, sound in rules]

    def of(self, text: str) -> str:
        """The key of a folded word, or of many, one a line."""
        text = unmarked(text)
        for pattern, sound in self._rules:
            text = pattern.sub(sound, text)
        return text
