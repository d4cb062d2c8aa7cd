"""Which documents of a corpus to keep out of training, to measure and tune on."""

import zlib
from collections import defaultdict
from collections.abc import Iterable

from models.text.corpus import Document

LONGEST_TEXT = 4000  # characters of one document that are measured on
CHARACTERS = 30_000  # held out of each source
SHARE = 0.2  # of a source, at most


def draw(text: str) -> int:
    """A fixed pseudo-random number for a text."""
    return zlib.crc32(text.encode(errors="replace"))


def held_out(
    documents: Iterable[Document], characters: int = CHARACTERS, share: float = SHARE
) -> list[Document]:
    """Choose some documents of each source. With higher limits, the same ones come first."""
    sources: dict[str, list[Document]] = defaultdict(list)
    for document in documents:
        sources[document.source].append(document)
    chosen = []
    for members in sources.values():
        left = min(characters, share * sum(len(each.text) for each in members))
        shuffled = sorted(members, key=lambda each: draw(each.text))
        for document in shuffled[: int(share * len(members))]:
            if left > 0:
                chosen.append(document)
                left -= min(len(document.text), LONGEST_TEXT)
    return chosen
