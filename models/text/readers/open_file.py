"""What a reader is given, and how much of it it will take."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import BinaryIO

from models.errors import ForewordError

# Each limit is for one message, page or document. A mailbox may be of any size.
MOST_BYTES = 50_000_000  # unpacked; mail services carry 25 MB of attachments, which encode to 34
MOST_CHARACTERS = 20_000_000
MOST_LINES = 2_000_000  # of a message
MOST_TAGS = 2_000_000
MOST_DEPTH = 5_000  # libxml2 looks through all the open tags for each stray end tag


@dataclass(frozen=True)
class OpenFile:
    """An open file to be read. `on_skip` is told of each part of it that cannot be."""

    raw: BinaryIO
    name: str
    encoding: str | None
    on_skip: Callable[[str], object]


class LimitError(ForewordError):
    """A file is past one of the limits."""

    def __init__(self, name: str, limit: str) -> None:
        super().__init__(f"{name}: past the limit of {limit}")


def check_bytes(size: int, name: str) -> None:
    """Refuse a message, page or document of more than `MOST_BYTES`."""
    if size > MOST_BYTES:
        raise LimitError(name, f"{MOST_BYTES // 1_000_000} MB")
