"""Text to tokens. Training and prediction share this, so they agree on words and sentences."""

import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache

import regex

from models.text.tokens import (
    COLOUR_CODE,
    END,
    ITEM,
    LIST_MARK,
    LONGEST_WORD,
    NUMBER,
    PAUSE,
    UNKNOWN,
    is_wrapped,
    split_lines,
)

_PIECE = regex.compile(
    rf"""{ITEM.pattern}
       | (?P<end>[.!?…]++(?=[^\w,;]*+$))
       | (?P<pause>[,;:—–]|--|^-$)""",
    regex.VERBOSE,
)


class Tokenizer:
    def __init__(self, titles: Iterable[str]) -> None:
        named = "|".join([*map(regex.escape, titles), r"(?:[a-z]\.)+[a-z]"])
        self._title = regex.compile(rf"\W*(?:(?i:{named})|[A-HJ-Z])\.")
        self.chunk_tokens = lru_cache(maxsize=20_000)(self._chunk_tokens)

    def tokenize(self, text: str) -> list[str]:
        """All tokens, starting with END. The last sentence stays open, as it is at a cursor."""
        lines = split_lines(text)
        tokens = [END]
        for line, following in zip(lines, [*lines[1:], None], strict=True):
            tokens += self._line_tokens(line)
            if following is not None and not is_wrapped(line, following):
                tokens.append(END)
        return list(_without_empty_clauses(tokens))

    def _line_tokens(self, line: str) -> list[str]:
        """The tokens of one line, without its Markdown bullet, number or heading mark."""
        line = COLOUR_CODE.sub("", line)
        mark = LIST_MARK.match(line)
        chunks = (line[mark.end() :] if mark else line).split()
        return [token for tokens in map(self.chunk_tokens, chunks) for token in tokens]

    def _chunk_tokens(self, chunk: str) -> tuple[str, ...]:
        """The tokens of one run of text without white space, in their written case."""
        tokens = []
        for piece in _PIECE.finditer(chunk):
            if piece.lastgroup == "word":
                word = unicodedata.normalize("NFC", piece.group()).replace("’", "'")
                tokens.append(word if len(word) <= LONGEST_WORD else UNKNOWN)
            elif piece.lastgroup == "number":
                tokens.append(NUMBER)
            elif piece.lastgroup == "pause":
                tokens.append(PAUSE)
            elif not self._title.fullmatch(chunk):
                tokens.append(END)
        return tuple(tokens)


def _without_empty_clauses(tokens: Iterable[str]) -> Iterator[str]:
    last = ""
    for token in tokens:
        if not (token in (END, PAUSE) and last in (END, token)):
            yield token
            last = token
