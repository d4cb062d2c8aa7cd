"""The prose of a Markdown file of any size, for training and learning."""

from collections.abc import Iterable, Iterator

from models.text.markdown.blocks import blocks_of, is_fresh_start
from models.text.markdown.fences import fence_after
from models.text.markdown.inline import non_prose
from models.text.markdown.parts import Kind

BATCH = 1 << 15  # characters parsed at a time, and then on to the end of a block
LONGEST_BATCH = 1 << 20  # characters, after which a batch ends with any line


def prose_lines(lines: Iterable[str]) -> Iterator[str]:
    """Stream lines without their blocks of code, link targets and tags.

    A span of code stays, since it is a word of its sentence.
    """
    fence = None
    for text in _batches(lines):
        kept, position = [], 0
        for part in non_prose(text, blocks_of(text, 0, len(text), fence)):
            if part.kind is not Kind.CODE_SPAN:
                kept.append(text[position : part.start])
                position = part.end
        kept.append(text[position:])
        yield from "".join(kept).splitlines(keepends=True)
        fence = fence_after(text, 0, len(text), fence)


def _batches(lines: Iterable[str]) -> Iterator[str]:
    held: list[str] = []
    size = 0
    for line in lines:
        if size >= LONGEST_BATCH or (size >= BATCH and is_fresh_start(held[-1], line)):
            yield "".join(held)
            held, size = [], 0
        held.append(line)
        size += len(line)
    if held:
        yield "".join(held)
