"""Where a text's sentences stand, by the tokenizer's rules: "Ask Dr. Lee" is one sentence."""

import re
from collections.abc import Iterator

import regex

from models.text.line_ends import LINE_END, split_lines
from models.text.tokenizer import Tokenizer
from models.text.tokens import is_wrapped

REACH = 2000  # characters that are read on either side of a cursor

_CHUNK = re.compile(r"\S+")
# A text with no line break, and no sentence's mark before its last chunk, is a single sentence.
_MAY_DIVIDE = regex.compile(r"[\r\n]|[\p{Sentence_Terminal}…]\S*+\s")


def sentence_spans(text: str, tokenizer: Tokenizer) -> Iterator[tuple[int, int]]:
    """The start and end of each sentence. A line's end ends one, unless the line is wrapped."""
    lines = split_lines(text)
    line_starts = [0, *(line_end.end() for line_end in LINE_END.finditer(text))]
    start = end = 0
    last = ""  # the last chunk of the sentence that is open, if one is
    for line, following, offset in zip(lines, [*lines[1:], ""], line_starts, strict=True):
        for chunk in _CHUNK.finditer(line):
            if last and tokenizer.ends_sentence(last, chunk[0]):
                yield start, end
                last = ""
            if not last:
                start = offset + chunk.start()
            end = offset + chunk.end()
            last = chunk[0]
        if last and not is_wrapped(line, following):
            yield start, end
            last = ""
    if last:
        yield start, end


def split_sentences(text: str, tokenizer: Tokenizer) -> list[str]:
    """The sentences of a text, without the white space around them."""
    if _MAY_DIVIDE.search(text):
        return [text[start:end] for start, end in sentence_spans(text, tokenizer)]
    return [text.strip()] if text.strip() else []


def sentence_at(text: str, cursor: int, tokenizer: Tokenizer) -> tuple[int, int]:
    """The span of the sentence at the cursor, or of the one just finished if none has begun."""
    offset = max(cursor - REACH, 0)
    span = cursor, cursor
    for start, end in sentence_spans(text[offset : cursor + REACH], tokenizer):
        if offset + start > cursor:
            break
        span = offset + start, offset + end
    return span
