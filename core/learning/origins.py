"""Where each character of an open document came from: one mark a character."""

import re
from collections.abc import Iterable

from models.text.line_ends import Span

FOREIGN = b"f"  # opened or pasted
PRIVATE = b"p"  # written in private mode, and not yet saved
TYPED = b"t"
KEPT = b"k"  # typed, and since saved or spoken


def kept_spans(origins: bytes | bytearray) -> list[Span]:
    """The spans of the characters that are marked as kept."""
    return [run.span() for run in re.finditer(KEPT + b"+", origins)]


def origins_with(kept: Iterable[Span], length: int) -> bytearray:
    """The origins of a text in which some spans are kept, and all else is foreign."""
    origins = bytearray(FOREIGN * length)
    for start, end in kept:
        origins[start:end] = KEPT * len(origins[start:end])
    return origins


def without_private(text: str, origins: bytes | bytearray) -> str:
    """A text without what was written in private mode."""
    if PRIVATE not in origins:
        return text
    return "".join(
        text[run.start() : run.end()] for run in re.finditer(b"[^%b]+" % PRIVATE, origins)
    )
