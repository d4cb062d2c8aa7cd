"""Finding a text that is to be forgotten, however it is spaced or capitalised."""

import unicodedata
from itertools import pairwise

import regex

from models.errors import ForewordError
from models.text.tokens import LETTERS, fold

_PIECE = regex.compile(rf"{LETTERS}|\d")


class Mentions:
    """Finds a text as whole words: `4821` in "48 21", and `sam` in "Sam's" but not in "same"."""

    def __init__(self, text: str) -> None:
        if not text.strip():
            raise ForewordError("an empty text cannot be forgotten")
        self.text = fold(text.strip())
        forms = {unicodedata.normalize(form, self.text) for form in ("NFC", "NFD")}
        self._pattern = regex.compile("|".join(map(_pattern_of, forms)), regex.IGNORECASE)

    def are_in(self, text: str) -> bool:
        """Whether a text has a mention."""
        return bool(self._pattern.search(text))

    def replaced(self, text: str, mark: str) -> str:
        """A text with a mark in place of each mention."""
        return self._pattern.sub(lambda _: mark, text)

    def may_be_in(self, data: bytes) -> bool:
        """Whether a database's bytes may have a mention. There a word runs into its neighbours."""
        text = data.decode(errors="replace")
        return self.text in fold(text) or self.are_in(text)


def _pattern_of(text: str) -> str:
    pieces: list[str] = _PIECE.findall(text)
    if not pieces:
        return regex.escape(text)
    pattern = pieces[0]
    for last, piece in pairwise(pieces):
        is_between_words = not (last.isdigit() or piece.isdigit())
        pattern += (r"[\W_]+" if is_between_words else r"[\W_]*") + piece
    before = r"(?<!\d)" if pieces[0].isdigit() else r"(?<![\p{L}\p{M}])"
    after = r"(?!\d)" if pieces[-1].isdigit() else r"(?![\p{L}\p{M}]|['’](?!s\b)\p{L})"
    return before + pattern + after
