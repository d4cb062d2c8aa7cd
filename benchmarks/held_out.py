"""Splitting the training corpus into text to count and text to tune on."""

import zlib
from collections.abc import Iterator
from pathlib import Path

from models.text.corpus import Document, find_files, read_documents

# Source: (hold out one document in so many, type each paragraph as a document of its own).
# Whole sources are held out too, since most of what users write is like nothing in the corpus.
HELD_OUT = {
    "aac_train": (4, False),
    "enron": (40, False),
    "oanc_biomed": (8, False),
    "blog_balter": (1, False),
    "blog_brown": (1, True),
    "wikinews": (1, True),
}
LONGEST_TEXT = 4000  # characters typed of one document


def all_documents(corpus: Path) -> Iterator[Document]:
    for file in find_files([corpus]):
        yield from read_documents(file)


def draw(text: str) -> int:
    """A fixed pseudo-random number for a text."""
    return zlib.crc32(text.encode())


def is_held_out(document: Document) -> bool:
    return document.source in HELD_OUT and draw(document.text) % HELD_OUT[document.source][0] == 0


def tuning_texts(corpus: Path, words: int) -> dict[str, list[str]]:
    """About so many words from each held-out source."""
    pools: dict[str, list[str]] = {source: [] for source in HELD_OUT}
    for document in filter(is_held_out, all_documents(corpus)):
        by_paragraph = HELD_OUT[document.source][1]
        pools[document.source] += document.text.split("\n") if by_paragraph else [document.text]
    return {source: list(_first_words(texts, words)) for source, texts in pools.items()}


def _first_words(texts: list[str], words: int) -> Iterator[str]:
    for text in sorted(texts, key=draw):
        if words > 0:
            words -= len(text[:LONGEST_TEXT].split())
            yield text[:LONGEST_TEXT]
