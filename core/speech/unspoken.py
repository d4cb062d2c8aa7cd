"""What is to be spoken: whole sentences, and too many of them sooner than too few."""

import re

from core.editing.place import changed_span
from models.text.sentences import sentence_at
from models.text.tokenizer import Tokenizer

_BLANK_LINE = re.compile(r"(?:\n|\r(?!\n))[ \t]*[\r\n]")


class Unspoken:
    """Knows what has been added to a text since it was opened or last spoken."""

    def __init__(self, tokenizer: Tokenizer, text: str = "") -> None:
        self._tokenizer = tokenizer
        self._text = text
        self._cursor = -1
        self._span = (0, 0)

    def take(self, text: str, cursor: int) -> tuple[int, int]:
        """Return the span to speak now, and count it as spoken.

        Asked twice in a row, it gives the same again: the first may not have been heard.
        """
        if (text, cursor) != (self._text, self._cursor):
            self._span = _with_additions(text, cursor, self._text, self._tokenizer)
            self._text, self._cursor = text, cursor
        return self._span


def _with_additions(text: str, cursor: int, old: str, tokenizer: Tokenizer) -> tuple[int, int]:
    """The sentence at the cursor, with all that is new in its paragraph."""
    start, end = sentence_at(text, cursor, tokenizer)
    first, last = changed_span(old, text)
    first = max([first, *(gap.end() for gap in _BLANK_LINE.finditer(text, 0, start))])
    if gap := _BLANK_LINE.search(text, end):
        last = min(last, gap.start())
    if added := text[first:last].strip():
        first = text.index(added, first)
        start = min(start, first, sentence_at(text, first, tokenizer)[0])
        end = max(end, sentence_at(text, first + len(added) - 1, tokenizer)[1])
    return start, end
