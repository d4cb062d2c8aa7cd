"""Proposing a name for a file, from its first line."""

import os
from itertools import count
from pathlib import Path

import regex

from core.secrets.redaction import Redactor
from models.text.tokens import MASK

READ = 400  # characters
MOST_WORDS, LONGEST = 6, 40  # and characters
UNTITLED = "untitled"
_WORD = regex.compile(r"(?<!\w)\p{L}[\p{L}\p{M}]*+(?!\w)")
_WINDOWS_DEVICE = regex.compile(r"con|prn|aux|nul")


def proposed_path(text: str, path: Path | None, redactor: Redactor) -> Path:
    """A free name beside a document's own file, with its ending. It holds no secret or number."""
    start = text[:READ].lstrip()
    line = redactor.redact(start + "\n").text.splitlines()[0]
    chunks = (
        chunk.replace("'", "").replace("’", "") for chunk in line.split() if MASK not in chunk
    )
    words = [word for chunk in chunks for word in _WORD.findall(chunk.lower())]
    stem = "-".join(words[:MOST_WORDS])
    while len(stem) > LONGEST:
        stem = stem.rpartition("-")[0]
    stem = stem if stem and not _WINDOWS_DEVICE.fullmatch(stem) else UNTITLED
    suffix = path.suffix if path and path.suffix else ".md" if start.startswith("# ") else ".txt"
    folder = path.parent if path else Path()
    names = (f"{stem}-{n}{suffix}" if n > 1 else stem + suffix for n in count(1))
    return next(folder / name for name in names if not os.path.lexists(folder / name))
