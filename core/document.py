"""The document as word ids. It is read afresh from the text, so no edit can leave it stale."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from core.context import BLOCK, Passage
from models.folder import Array
from models.text.tokens import tokenize
from models.vocabulary import END_ID, Vocabulary


def blocks(text: str) -> Iterator[tuple[int, int]]:
    """Cut near each multiple of BLOCK, at a line end if one is near, so that the cuts stay put."""
    start = 0
    for mark in range(BLOCK, len(text), BLOCK):
        cut = text.find("\n", mark, mark + BLOCK // 2) + 1 or text.find(" ", mark, mark + BLOCK) + 1
        if cut > start:
            yield start, cut
            start = cut
    yield start, len(text)


class DocumentReader:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._read_block = lru_cache(maxsize=256)(self._tokenize)
        self.ids = lru_cache(maxsize=1)(self._ids)

    def _ids(self, passage: Passage) -> Array:
        """Every token before the word being typed."""
        text = passage.before
        parts = [self._read_block(text[start:end]) for start, end in blocks(text)]
        return np.concatenate([[END_ID], *parts])

    def _tokenize(self, block: str) -> Array:
        return np.array(self._vocabulary.ids(tokenize(block)[1:]), np.intp)
