"""Where each character of an open document came from: one mark a character."""

import re
from collections.abc import Iterable

# Opened, pasted or typed in private; typed; typed, and since saved or spoken.
FOREIGN, TYPED, KEPT = b"f", b"t", b"k"

Span = tuple[int, int]


def kept_spans(origins: bytes | bytearray) -> list[Span]:
    return [run.span() for run in re.finditer(KEPT + b"+", origins)]


def origins_with(kept: Iterable[Span], length: int) -> bytearray:
    origins = bytearray(FOREIGN * length)
    for start, end in kept:
        origins[start:end] = KEPT * len(origins[start:end])
    return origins
