"""Finding the sentence at the cursor."""

import re

from models.text.tokenizer import Tokenizer
from models.text.tokens import END, is_wrapped, split_lines
from tui.editor.text.wrapping import end_length

REACH = 2000  # characters either side


def sentence_at(text: str, cursor: int, tokenizer: Tokenizer) -> tuple[int, int]:
    """The span of the sentence at the cursor, or of the one just finished if none has begun."""
    offset, stop = max(cursor - REACH, 0), cursor + REACH
    lines = split_lines(text[offset:stop])
    span, is_open = (cursor, cursor), False
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        for chunk in re.finditer(r"\S+", line):
            if not is_open and offset + chunk.start() > cursor:
                return span
            span = (span[0] if is_open else offset + chunk.start(), offset + chunk.end())
            is_open = END not in tokenizer.chunk_tokens(chunk.group())
        is_open = is_open and is_wrapped(line, following)
        offset += len(line) + end_length(text, offset + len(line))
    return span
