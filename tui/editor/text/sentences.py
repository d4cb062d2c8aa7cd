"""Finding the sentence at the cursor."""

import re

from models.text.tokenizer import Tokenizer
from models.text.tokens import is_wrapped, split_lines
from tui.editor.text.wrapping import end_length

REACH = 2000  # characters either side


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
        offset += len(line) + end_length(text, offset + len(line))
    return span
