"""The parts of a Markdown text that Foreword tells apart."""

from enum import Enum, auto
from typing import NamedTuple


class Kind(Enum):
    """What a part is. The first five are blocks, and the rest lie inside blocks."""

    PARAGRAPH = auto()
    HEADING = auto()
    TABLE_ROW = auto()
    CODE_BLOCK = auto()  # fenced or indented
    LINK_DEFINITION = auto()
    CODE_SPAN = auto()
    LINK_TARGET = auto()  # with its brackets and any title
    TAG = auto()  # of HTML, or an address between angle brackets


PROSE_KINDS = frozenset({Kind.PARAGRAPH, Kind.HEADING, Kind.TABLE_ROW})


class Part(NamedTuple):
    """A block or a span, by its offsets. A block is whole lines, with their leads and ends."""

    kind: Kind
    start: int
    end: int
