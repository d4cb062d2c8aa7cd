"""The document as word ids. It is read afresh from the text, so no edit can leave it stale."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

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


class Block(NamedTuple):
    tokens: list[str]  # as written
    ids: Array


class DocumentReader:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._block = lru_cache(maxsize=256)(self._read_block)
        self._blocks = lru_cache(maxsize=1)(self._read_blocks)

    def ids(self, passage: Passage) -> Array:
        """Every token before the word being typed."""
        return np.concatenate([[END_ID], *(block.ids for block in self._blocks(passage))])

    def tokens(self, passage: Passage, last_blocks: int) -> list[str]:
        return [token for block in self._blocks(passage)[-last_blocks:] for token in block.tokens]

    def _read_blocks(self, passage: Passage) -> list[Block]:
        return [self._block(passage.before[start:end]) for start, end in blocks(passage.before)]

    def _read_block(self, text: str) -> Block:
        tokens = tokenize(text)[1:]
        return Block(tokens, np.array(self._vocabulary.ids(tokens), np.intp))
