"""Finding the sentence at the cursor."""

import re

from models.text.tokens import END, chunk_tokens, is_wrapped, split_lines

REACH = 2000  # characters either side


def sentence_at(text: str, cursor: int) -> str:
    """The sentence that holds the cursor, or the one just finished if no other has begun."""
    start = max(cursor - REACH, 0)
    before, after = ("\n".join(split_lines(part)) for part in
                     (text[start:cursor], text[cursor : cursor + REACH]))  # fmt: skip
    lines = (before + after).split("\n")
    sentences: list[list[str]] = [[]]
    current = offset = 0
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        for chunk in re.finditer(r"\S+", line):
            if offset + chunk.start() <= len(before):
                current = len(sentences) - 1
            sentences[-1].append(chunk.group())
            if END in chunk_tokens(chunk.group()):
                sentences.append([])
        if sentences[-1] and not is_wrapped(line, following):
            sentences.append([])
        offset += len(line) + 1
    return " ".join(sentences[current])
