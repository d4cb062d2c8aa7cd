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
# In these, many a pair of bytes is good UTF-8 by chance.
DENSE_ENCODINGS = ("cp874", "cp932", "cp949", "gb18030", "big5hkscs", "euc_jis_2004")
# Every Windows code page, and the common others. Given DOS's and the rarer Macs' too, chardet takes
# "I don’t know" in Windows-1252 for one of those.
GUESSED_ENCODINGS = (
    *(f"cp{page}" for page in range(1250, 1259)),
    *DENSE_ENCODINGS,
    "mac-roman",
    "iso8859-2",
    "iso8859-5",
    "iso8859-7",
    "koi8-r",
)
# Windows-1252 is by far the commonest, so chardet's confidence in it is multiplied and added to.
CP1252_LEAD = 1.1
CP1252_START = 0.01  # decides only where there are too few accents to go on
# Bad bytes that UTF-8 may have, for each good character beyond ASCII.
FLAWS_BEYOND_DOUBT = 0.1
FLAWS_A_CHARACTER = 3
SAMPLE_BYTES = 32 << 20  # a streamed file's encoding is judged on this much of it
LONGEST_LINE = 16 << 20  # characters; a longer line arrives in parts
STANDARD_INPUT = Path("-")
BOMS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)

BAD_BYTES = re.compile("[\udc80-\udcff]+")  # as `surrogateescape` keeps them


def detect_encoding(data: bytes, name: str) -> str:
    """The likeliest encoding of a text. It is a guess unless it is in `SURE_ENCODINGS`."""
    return _likeliest_encodings(data, name)[0]


def sure_encoding(data: bytes, name: str) -> str:
    """The encoding of a text, for a reader whom nobody watches, and so must not guess."""
    encodings = _likeliest_encodings(data, name)
    if encodings[0] not in SURE_ENCODINGS:
        guess = " or ".join(encodings)
        raise ForewordError(
            f"{name}: not UTF-8, UTF-16 or Windows-1252; if it is {guess}, use --encoding"
        )
    return encodings[0]


def _likeliest_encodings(data: bytes, name: str) -> list[str]:
    """The likeliest encoding, with any others that give the same text."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ["utf-16"]
    if b"\0" in data:
        raise ForewordError(f"{name}: a binary file, or text that needs --encoding")
    # No detector allows UTF-8 a flaw, and any other reading of it would garble every accent.
    good, flaws = BAD_BYTES.subn("", data.decode("utf-8", "surrogateescape"))
    beyond_ascii = len(good) - len(good.encode("ascii", "ignore"))
    if flaws <= FLAWS_BEYOND_DOUBT * beyond_ascii:
        return ["utf-8"]
    guesses = _guess_encodings(data)
    may_be_utf8 = flaws <= FLAWS_A_CHARACTER * beyond_ascii
    return ["utf-8"] if may_be_utf8 and guesses[0] not in DENSE_ENCODINGS else guesses


def _guess_encodings(data: bytes) -> list[str]:
    import chardet  # slow to import, and seldom needed

    sample = b"\n".join(line for line in data.splitlines() if not line.isascii())
    sample = sample[: chardet.DEFAULT_MAX_BYTES + 1]  # one more tells it that the text goes on
    guesses = chardet.detect_all(
        sample, ignore_threshold=True, include_encodings=GUESSED_ENCODINGS, compat_names=False
    )
    scores = {guess["encoding"] or "cp1252": guess["confidence"] for guess in guesses}
    if "cp1252" in scores:
        scores["cp1252"] = scores["cp1252"] * CP1252_LEAD + CP1252_START
    best = max(scores, key=scores.__getitem__)
    text = sample.decode(best, "replace")
    alike = [encoding for encoding in scores if sample.decode(encoding, "replace") == text]
    return ["cp1252"] if "cp1252" in alike else alike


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


def lines_of(
    raw: BinaryIO, name: str, encoding: str | None = None, *, allows_flaws: bool = False
) -> Iterator[str]:
    """Stream the lines of a text of any size.

    A word with a bad byte in it is left out. Where `encoding` is given, such a byte is an error
    instead, unless `allows_flaws`.
    """
    is_strict = encoding is not None and not allows_flaws
    if encoding is None:
        encoding = sure_encoding(raw.read(SAMPLE_BYTES), name)
        raw.seek(0)
    stream = io.TextIOWrapper(raw, encoding, "strict" if is_strict else "replace")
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
    """Stream the lines of a file or a pipe."""
    with open_bytes(path) as raw:
        yield from lines_of(raw, str(path), encoding)
