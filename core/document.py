"""The document as word ids, with its secrets hidden.

It is read afresh from the text at each word, so no edit can leave it stale. Only the tokens of
unchanged blocks are remembered.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, pairwise

import numpy as np

from core.context import BLOCK, HISTORY_WINDOW, WINDOW, Passage
from core.secrets.redaction import LOOK_AHEAD, Redactor
from models.folder import Array
from models.model import Model
from models.ngrams.tables import MAX_ORDER
from models.text.tokens import END, fold, is_word, tokenize
from models.vocabulary import END_ID, UNKNOWN_ID


def cuts(text: str) -> Iterator[int]:
    """Near each multiple of BLOCK, at a line end if one is near, so that the cuts stay put."""
    yield 0
    for mark in range(BLOCK, len(text), BLOCK):
        cut = text.find("\n", mark, mark + BLOCK // 2) + 1 or text.find(" ", mark, mark + BLOCK) + 1
        if cut:
            yield cut
    yield len(text)


@dataclass(frozen=True)
class Block:
    text: str  # redacted
    tokens: list[str]  # as written
    ids: Array
    inside: Array  # whether each token is in mid-sentence, where its case means something
    capitals: Array
    typos: tuple[int, ...]  # ids
    secrets: frozenset[str]
    lead: str  # what the next block must know of this one, to find its own secrets


@dataclass(frozen=True)
class DocumentView:
    before: list[Block]
    after: list[Block]
    bare: bool

    @cached_property
    def recent(self) -> tuple[str, ...]:
        """The last few tokens, as written."""
        tokens = tokenize("".join(block.text for block in self.before[-3:])[-HISTORY_WINDOW:])
        return tuple(tokens[self.bare :][1 - MAX_ORDER :])

    @cached_property
    def last_tokens(self) -> list[str]:
        """Those of the last few blocks: a sentence or more."""
        return [token for block in self.before[-3:] for token in block.tokens]

    @property
    def starts_sentence(self) -> bool:
        return self.recent[-1:] == (END,)

    @cached_property
    def cursor(self) -> int:
        """How many tokens come before the word being typed."""
        return 1 + sum(len(block.ids) for block in self.before)

    @cached_property
    def ids(self) -> Array:
        """Words that the model lacks have ids beyond its vocabulary."""
        return self._joined("ids", END_ID, UNKNOWN_ID)

    @cached_property
    def inside(self) -> Array:
        return self._joined("inside", False, False)

    @cached_property
    def capitals(self) -> Array:
        return self._joined("capitals", False, False)

    @cached_property
    def tokens(self) -> list[str]:
        before, after = ((block.tokens for block in side) for side in (self.before, self.after))
        return list(chain([END], *before, [END], *after))

    @cached_property
    def typos(self) -> Counter[int]:
        return Counter(chain(*(block.typos for block in self.before + self.after)))

    @cached_property
    def secrets(self) -> frozenset[str]:
        """Unknown words that were introduced as secrets. They are hidden wherever they stand."""
        return frozenset[str]().union(*(block.secrets for block in self.before + self.after))

    def _joined(self, column: str, at_start: int, at_cursor: int) -> Array:
        before, after = ([getattr(b, column) for b in side] for side in (self.before, self.after))
        return np.concatenate([[at_start], *before, [at_cursor], *after])


class DocumentReader:
    def __init__(self, model: Model) -> None:
        self._vocabulary, self._lexicon = model.vocabulary, model.lexicon
        self.redactor = Redactor(model)
        self._novel_ids: dict[str, int] = {}
        self._novel_words: list[str] = []
        self._block = lru_cache(maxsize=512)(self._read_block)
        self._token_id = lru_cache(maxsize=20_000)(lambda token: self.id(fold(token)))
        self.read = lru_cache(maxsize=2)(self._read)

    def id(self, word: str) -> int:
        index = self._vocabulary.id(word)
        if index != UNKNOWN_ID or not is_word(word):
            return index
        if word not in self._novel_ids:
            self._novel_ids[word] = len(self._vocabulary) + len(self._novel_words)
            self._novel_words.append(word)
        return self._novel_ids[word]

    def word(self, index: int) -> str:
        words = self._vocabulary.words
        return words[index] if index < len(words) else self._novel_words[index - len(words)]

    def _read(self, passage: Passage) -> DocumentView:
        before = self._blocks(passage.before, "")
        after = self._blocks(passage.after, before[-1].lead if before else "")
        # A full window starts anywhere, perhaps inside a word or after "password".
        is_cut = len(passage.before) >= WINDOW and len(before) > 1
        return DocumentView(before[is_cut:], after, passage.bare)

    def _blocks(self, text: str, lead: str) -> list[Block]:
        blocks = []
        for start, end in pairwise(cuts(text)):
            if start < end:
                blocks.append(self._block(text[start:end], lead, text[end : end + LOOK_AHEAD]))
                lead = blocks[-1].lead
        return blocks

    def _read_block(self, text: str, before: str, after: str) -> Block:
        redacted, lexicon = self.redactor.redact(text, before, after), self._lexicon
        start, *tokens = tokenize(redacted.text)
        ids = [self._token_id(token) for token in tokens]
        inside = [last != END for last in [start, *tokens][:-1]]
        capitals = [token[0].isupper() for token in tokens]
        typos = (
            index
            for index, is_inside, capital in zip(ids, inside, capitals, strict=True)
            if lexicon.is_rare(index)
            and lexicon.is_likely_typo(self.word(index), is_inside and capital)
        )
        return Block(
            redacted.text,
            tokens,
            np.array(ids, np.intp),
            np.array(inside, bool),
            np.array(capitals, bool),
            tuple(typos),
            redacted.introduced,
            redacted.lead,
        )
