"""Bytes to text, for the editor and for every command that reads a user's file."""

import codecs
import gzip
import io
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO, cast

from models.errors import ForewordError

SURE_ENCODINGS = ("utf-8", "utf-16", "cp1252")  # any other is only ever a guess
ONE_BYTE_ENCODINGS = ("cp1252", "mac-roman", "iso8859-2", "koi8-r", "cp1251")
CP1252_LEAD = 1.25  # by far the commonest of those, so another must be this much likelier
FLAWS_A_CHARACTER = 3  # bad bytes that UTF-8 may have, for each good character beyond ASCII
SAMPLE_BYTES = 32 << 20  # a streamed file's encoding is judged on this much of it
LONGEST_LINE = 16 << 20  # characters; a longer line arrives in parts
STANDARD_INPUT = Path("-")

BAD_BYTES = re.compile("[\udc80-\udcff]+")  # as `surrogateescape` keeps them


def detect_encoding(data: bytes, name: str) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if b"\0" in data:
        raise ForewordError(f"{name}: a binary file, or text that needs --encoding")
    # No detector allows UTF-8 a flaw, and any other reading of it would garble every accent.
    good, flaws = BAD_BYTES.subn("", data.decode("utf-8", "surrogateescape"))
    if flaws <= FLAWS_A_CHARACTER * (len(good) - len(good.encode("ascii", "ignore"))):
        return "utf-8"
    import chardet  # slow to import, and seldom needed

    lines = b"\n".join(line for line in data.splitlines() if not line.isascii())
    guesses = chardet.detect_all(
        lines, ignore_threshold=True, include_encodings=ONE_BYTE_ENCODINGS, compat_names=False
    )
    best = max(guesses, key=lambda g: g["confidence"] * CP1252_LEAD ** (g["encoding"] == "cp1252"))
    return best["encoding"] or "cp1252"


def sure_encoding(data: bytes, name: str) -> str:
    """For a reader whom nobody watches, and so must not guess."""
    if (encoding := detect_encoding(data, name)) not in SURE_ENCODINGS:
        raise ForewordError(
            f"{name}: not UTF-8, UTF-16 or Windows-1252; if it is {encoding}, use --encoding"
        )
    return encoding


@contextmanager
def open_bytes(path: Path) -> Iterator[BinaryIO]:
    """A file, gzipped or not, or a pipe, as a stream that can be read from its start again."""
    try:
        with ExitStack() as stack:
            raw = (
                sys.stdin.buffer if path == STANDARD_INPUT else stack.enter_context(path.open("rb"))
            )
            if path == STANDARD_INPUT or not raw.seekable():
                # In memory: a temporary file would leave the user's text outside their folders.
                raw = io.BytesIO(raw.read())
            is_gzipped = path.suffix.lower() == ".gz"
            yield cast(BinaryIO, stack.enter_context(gzip.open(raw))) if is_gzipped else raw
    except (gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise ForewordError(f"{path}: a damaged gzip file") from error


def lines_of(raw: BinaryIO, name: str, encoding: str | None = None) -> Iterator[str]:
    """Stream the lines of a text of any size. A word with a bad byte in it is left out."""
    is_named = encoding is not None
    if encoding is None:
        encoding = sure_encoding(raw.read(SAMPLE_BYTES), name)
        raw.seek(0)
    stream = io.TextIOWrapper(raw, encoding, "strict" if is_named else "replace")
    try:
        while line := stream.readline(LONGEST_LINE):
            if "\0" in line:
                raise ForewordError(f"{name}: a binary file, or not {encoding} text")
            if "\ufffd" in line:
                line = re.sub(r"(?<![\w\ufffd])\w*+\ufffd[\w\ufffd]*", "\ufffd", line)
            yield line.removeprefix("\ufeff")
    except UnicodeError as error:
        raise ForewordError(f"{name}: not {encoding} text throughout") from error


def read_lines(path: Path, encoding: str | None = None) -> Iterator[str]:
    with open_bytes(path) as raw:
        yield from lines_of(raw, str(path), encoding)
