"""What is to be spoken: whole sentences, and too many of them sooner than too few."""

import re

from core.editing.place import changed_span
from models.text.tokenizer import Tokenizer
from models.text.tokens import LINE_END, is_wrapped, split_lines

REACH = 2000  # characters either side
_BLANK_LINE = re.compile(r"(?:\n|\r(?!\n))[ \t]*[\r\n]")


class Unspoken:
    """Knows what has been added to a text since it was opened or last spoken."""

    def __init__(self, tokenizer: Tokenizer, text: str = "") -> None:
        self._tokenizer, self._text, self._cursor = tokenizer, text, -1
        self._span = (0, 0)

    def take(self, text: str, cursor: int) -> tuple[int, int]:
        """Asked twice in a row, it gives the same again: the first may not have been heard."""
        if (text, cursor) != (self._text, self._cursor):
            self._span = _with_additions(text, cursor, self._text, self._tokenizer)
            self._text, self._cursor = text, cursor
        return self._span


def _with_additions(text: str, cursor: int, old: str, tokenizer: Tokenizer) -> tuple[int, int]:
    """The sentence at the cursor, with all that is new in its paragraph."""
    start, end = sentence_at(text, cursor, tokenizer)
    first, last = changed_span(old, text)
    first = max([first, *(gap.end() for gap in _BLANK_LINE.finditer(text, 0, start))])
    last = min(last, gap.start() if (gap := _BLANK_LINE.search(text, end)) else last)
    if added := text[first:last].strip():
        first = text.index(added, first)
        start = min(start, first, sentence_at(text, first, tokenizer)[0])
        end = max(end, sentence_at(text, first + len(added) - 1, tokenizer)[1])
    return start, end


def sentence_at(text: str, cursor: int, tokenizer: Tokenizer) -> tuple[int, int]:
    """The span of the sentence at the cursor, or of the one just finished if none has begun."""
    offset, stop = max(cursor - REACH, 0), cursor + REACH
    lines = split_lines(text[offset:stop])
    span, last = (cursor, cursor), ""  # the last chunk, unless its paragraph has ended
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        for chunk in re.finditer(r"\S+", line):
            is_open = last and not tokenizer.ends_sentence(last, chunk.group())
            if not is_open and offset + chunk.start() > cursor:
                return span
            span = (span[0] if is_open else offset + chunk.start(), offset + chunk.end())
            last = chunk.group()
        last *= is_wrapped(line, following)
        offset += len(line)
        offset = line_end.end() if (line_end := LINE_END.match(text, offset)) else offset
    return span
