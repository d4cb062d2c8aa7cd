"""A text in blocks of word ids, with its secrets hidden. A block that is unchanged is read once."""

import re
import zlib
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from core.reading.context import BLOCK
from core.secrets.redaction import LOOK_AHEAD, Redactor
from models.folder import Array
from models.model import Model
from models.text.tokens import COMPOUND, END, LONGEST_WORD, fold, is_word
from models.vocabulary import UNKNOWN_ID, Vocabulary

HELD_BLOCKS = 256  # over twice a window's
_APOSTROPHE = re.compile(r"['’](?<=\w.)(?=\w)")  # the mark comes first, as that is quick to find
_JOINER = re.compile("[-_]")


def id_of(vocabulary: Vocabulary, word: str) -> int:
    """A folded word's id. A novel word gets one beyond the vocabulary, from its spelling alone."""
    index = vocabulary.id(word)
    if index != UNKNOWN_ID or not is_word(word):
        return index
    return len(vocabulary) + zlib.crc32(word.encode())


class Block(NamedTuple):
    """A few lines of a document, as tokens."""

    text: str  # redacted
    tokens: list[str]  # as written
    ids: Array
    inside: Array  # whether each token is in mid-sentence, where its case means something
    capitals: Array
    novel: dict[int, str]  # by id
    compounds: list[str]  # as written
    apostrophe: str  # the last, if there is one
    secrets: frozenset[str]
    lead: str  # what the next block must know of this one, to find its own secrets


class BlockReader:
    """Reads one document's blocks, and remembers them."""

    def __init__(self, model: Model, redactor: Redactor, own: Callable[[str], str] = str) -> None:
        """`own` leaves of a text what is in the model's language."""
        self._model, self._redactor, self._own = model, redactor, own
        self._tokenizer = model.language.tokenizer
        self._block = lru_cache(maxsize=HELD_BLOCKS)(self._read_block)
        self.id = lru_cache(maxsize=5000)(lambda token: id_of(model.vocabulary, fold(token)))

    def blocks(self, text: str, lead: str = "") -> list[Block]:
        """Split a text into blocks. `lead` is that of the block before it, if there is one."""
        blocks = []
        for start, end in pairwise(_cuts(text)):
            if start < end:
                blocks.append(self._block(text[start:end], lead, text[end : end + LOOK_AHEAD]))
                lead = blocks[-1].lead
        return blocks

    def _read_block(self, text: str, before: str, after: str) -> Block:
        redacted = self._redactor.redact(text, before, after)
        start, *tokens = self._tokenizer.tokenize(self._own(redacted.text))
        ids = np.array(list(map(self.id, tokens)), np.int64)
        inside = np.array([last != END for last in [start, *tokens][:-1]], bool)
        capitals = np.array([token[0].isupper() for token in tokens], bool)
        novel = np.flatnonzero(ids >= len(self._model.vocabulary)).tolist()
        compounds = COMPOUND.findall(redacted.text) if _JOINER.search(redacted.text) else []
        return Block(
            text=redacted.text,
            tokens=tokens,
            ids=ids,
            inside=inside,
            capitals=capitals,
            novel={ids.item(place): fold(tokens[place]) for place in novel},
            compounds=[each for each in compounds if len(each) <= LONGEST_WORD],
            apostrophe="".join(_APOSTROPHE.findall(redacted.text)[-1:]),
            secrets=redacted.introduced,
            lead=redacted.lead,
        )


def _cuts(text: str) -> Iterator[int]:
    """Near each multiple of BLOCK, at a line end if one is near, so that the cuts stay put."""
    yield 0
    for mark in range(BLOCK, len(text), BLOCK):
        cut = text.find("\n", mark, mark + BLOCK // 2) + 1 or text.find(" ", mark, mark + BLOCK) + 1
        if cut:
            yield cut
    yield len(text)
