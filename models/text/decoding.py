"""Bytes to text, for the editor and for every command that reads a user's file."""

import codecs
import gzip
import io
import zlib
from collections.abc import Iterator
from pathlib import Path

from models.errors import ForewordError

ENCODINGS = ["utf_8", "utf_16", "cp1252"]
SAMPLE_BYTES = 32 << 20  # a streamed file's encoding is judged on this much of it
LONGEST_LINE = 16 << 20  # characters; a longer line arrives in parts


def detect_encoding(data: bytes, name: str) -> str:
    from charset_normalizer import from_bytes  # slow to import, and a new file needs none of it

    # Any reading that decodes is allowed, and the first in ENCODINGS wins: the library's taste in
    # text would refuse tables and control bytes, and read UTF-8 "25°C" as "25Â°C".
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=100, preemptive_behaviour=False)
    match = min(matches, key=lambda match: ENCODINGS.index(match.encoding), default=None)
    if match is None or "\0" in str(match):
        raise ForewordError(f"{name}: a binary file, or not UTF-8, UTF-16 or Windows-1252 text")
    return match.encoding


def read_lines(path: Path, encoding: str | None = None) -> Iterator[str]:
    """Stream the lines of a text file of any size, gzipped or not."""
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as raw:
            if encoding is None:
                sample = raw.read(SAMPLE_BYTES)
                if len(sample) == SAMPLE_BYTES:
                    sample = _whole_characters(sample)
                encoding = detect_encoding(sample, str(path))
                raw.seek(0)
            stream = io.TextIOWrapper(raw, encoding)
            while line := stream.readline(LONGEST_LINE):
                yield line.removeprefix("\ufeff")
    except UnicodeError as error:
        raise ForewordError(f"{path}: not {encoding} text throughout") from error
    except (gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise ForewordError(f"{path}: a damaged gzip file") from error


def _whole_characters(sample: bytes) -> bytes:
    """Cut before the last space, so that no multi-byte character is left in half."""
    end = sample.rfind(b" ")
    is_wide = sample.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return sample[: end - end % 2 if is_wide else end]
