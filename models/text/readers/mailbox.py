"""Where each message of an mbox file starts and ends.

The standard library's `mailbox` needs a real file, and splits at any line of prose that starts
with "From ", which many programs do not escape.
"""

import codecs
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, pairwise
from typing import BinaryIO

from models.text.readers.open_file import MOST_BYTES, MOST_LINES

LONGEST_ENVELOPE = 500  # characters
LONGEST_PIECE = 1 << 20  # characters; a longer line is read in parts
_BOM = codecs.BOM_UTF8.decode("latin-1")

# Thunderbird writes nothing after "From ". Others write a sender, and most a date.
_ENVELOPE = re.compile(r"From (?:\s*(?:-|[^\s@]+@\S+)?\s*$|\S.*\b\d\d?:\d\d\b)")
_HEADER = re.compile(r"[A-Za-z][\w-]*:")
_PROGRAMS_HEADER = re.compile(
    r"(?:Return-Path|Received|Delivered-To|Message-ID|MIME-Version|X-\w+-[\w-]+):|From:.*@",
    re.IGNORECASE,
)
_ESCAPED = re.compile(">+From ")


@dataclass
class RawMessage:
    """One message's bytes, which stop growing at the limits."""

    has_envelope: bool  # a file of one message has none
    data: bytearray = field(default_factory=bytearray)
    size: int = 0
    lines: int = 0

    @property
    def is_too_large(self) -> bool:
        """Whether any of it had to be let go."""
        return self.size > MOST_BYTES or self.lines > MOST_LINES

    def add(self, line: str) -> None:
        """Append a line, without the `>` that a mailbox puts before "From "."""
        if self.has_envelope and _ESCAPED.match(line):
            line = line[1:]
        self.size += len(line)
        self.lines += 1
        if not self.is_too_large:
            self.data += line.encode("latin-1")


def split_messages(raw: BinaryIO) -> Iterator[RawMessage]:
    """The messages of a mailbox, or the one of an .eml file, whatever their line ends."""
    message = RawMessage(has_envelope=False)
    for line, following in pairwise(chain(_lines(raw), [""])):
        if line.startswith("From ") and _is_envelope(line, following):
            if message.size:
                yield message
            message = RawMessage(has_envelope=True)
        elif message.size or line.strip():
            message.add(line)
            if message.is_too_large and not message.has_envelope:
                break
    if message.size:
        yield message


def _lines(raw: BinaryIO) -> Iterator[str]:
    """With one character for each byte. A file that an editor saved as UTF-16 comes as UTF-8."""
    is_utf16 = raw.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    raw.seek(0)
    stream = io.TextIOWrapper(raw, "utf-16" if is_utf16 else "latin-1")
    while line := stream.readline(LONGEST_PIECE):
        yield line.encode().decode("latin-1") if is_utf16 else line.removeprefix(_BOM)


def _is_envelope(line: str, following: str) -> bool:
    if len(line) > LONGEST_ENVELOPE:
        return False
    header = _HEADER if _ENVELOPE.match(line) else _PROGRAMS_HEADER
    return bool(header.match(following))
