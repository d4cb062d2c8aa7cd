"""The document as the sources see it. It is made afresh at each word, so is never stale."""

import re
from collections import defaultdict
from functools import cached_property
from itertools import chain, islice

import numpy as np

from core.reading.blocks import Block, BlockReader
from core.reading.context import BLOCK, WINDOW, Passage
from models.folder import Array
from models.language import Language
from models.ngrams.tables import MAX_ORDER
from models.text.line_ends import split_lines
from models.text.markdown.cursor import looks_like_code
from models.text.tokens import END, LONGEST_WORD, MASK, WORD, fold, is_word
from models.vocabulary import END_ID, UNKNOWN_ID

HISTORY_WINDOW = 300  # characters in which the last few tokens are sought
LOOKED_AT = 3  # of a word's uses, for one that is in code
_LINE_WITHOUT_STOP = re.compile(r"[^\s.!?][ \t]*[\r\n]")


class Surroundings:
    """The text before and after one word, as tokens and with its secrets hidden."""

    def __init__(self, passage: Passage, reader: BlockReader, language: Language) -> None:
        before = reader.blocks(passage.before)
        self.after = reader.blocks(passage.after, before[-1].lead if before else "")
        # A full window starts anywhere, perhaps inside a word or after "password".
        is_cut = len(passage.before) >= WINDOW and len(before) > 1
        self.before = before[1:] if is_cut else before
        self.length = passage.offset + len(passage.before)  # characters before the word
        self.bare, self._language, self._reader = passage.bare, language, reader
        self.cursor = 1 + sum(len(block.ids) for block in self.before)  # tokens before the word
        self._in_code: dict[str, bool] = {}

    @cached_property
    def recent(self) -> tuple[str, ...]:
        """The last few tokens, as written."""
        tokens = self._language.tokenizer.tokenize(self._tail(HISTORY_WINDOW))
        return tuple((tokens[1:] if self.bare else tokens)[1 - MAX_ORDER :])

    @property
    def starts_sentence(self) -> bool:
        return self.recent[-1:] == (END,)

    @cached_property
    def may_start_sentence(self) -> bool:
        """Whether it starts a sentence, or follows "etc." or "...", where its capital will tell."""
        chunks = self._tail(LONGEST_WORD).split()[-1:]
        return self.starts_sentence or any(map(self._language.tokenizer.may_end_sentence, chunks))

    @cached_property
    def following(self) -> list[str]:
        """The first two tokens after the cursor, if its line goes on."""
        line = split_lines(self.after[0].text[:HISTORY_WINDOW])[0] if self.after else ""
        chunks = map(self._language.tokenizer.chunk_tokens, line.split()[:2])
        return list(chain(*chunks))[:2]

    @cached_property
    def capitals_before(self) -> list[str]:
        """The last two words, if they are all in capitals. A heading is not carried on."""
        if not all(token.isupper() for token in list(filter(is_word, self.recent))[-1:]):
            return []
        words = WORD.findall(_LINE_WITHOUT_STOP.split(self._tail(LONGEST_WORD))[-1])[-2:]
        return words if all(map(str.isupper, words)) else []

    @cached_property
    def apostrophe(self) -> str:
        """The kind of apostrophe that is nearest before the cursor, or else after it."""
        kinds = (block.apostrophe for block in chain(reversed(self.before), self.after))
        return next(filter(None, kinds), "'")

    @cached_property
    def compounds(self) -> dict[str, list[str]]:
        """Each use of a compound, as written, by its folded spelling."""
        uses = defaultdict(list)
        for written in chain(*(block.compounds for block in self._blocks)):
            uses[fold(written)].append(written)
        return dict(uses)

    def last_tokens(self, blocks: int) -> list[str]:
        """The tokens of so many blocks before the word."""
        return list(chain(*(block.tokens for block in self.before[-blocks:])))

    def last_text(self, length: int) -> str:
        """So many characters before the word, with every secret masked wherever it stands."""
        text = self._tail(length)
        if not self.secrets:
            return text
        return WORD.sub(lambda w: MASK * len(w[0]) if self.is_secret(fold(w[0])) else w[0], text)

    def places_of(self, word: str) -> Array:
        """Where a folded word stands among the tokens."""
        return np.flatnonzero(self.ids == self._reader.id(word))

    def forms_of(self, word: str) -> list[str]:
        """Each use of a folded word, as written."""
        return [self.tokens[place] for place in self.places_of(word).tolist()]

    def uses(self, word: str) -> int:
        """How often the passage has a folded word, in lower case or with a first capital."""
        return sum(form in (word, word.capitalize()) for form in self.forms_of(word))

    def has_in_code(self, word: str) -> bool:
        """Whether one of the first few uses of a folded word before this one is in code."""
        if word not in self._in_code:
            text = self._tail(WINDOW) if self.uses(word) else ""
            uses = islice(re.finditer(rf"(?<![^\W_]){re.escape(word)}(?![^\W_])", text), LOOKED_AT)
            self._in_code[word] = any(looks_like_code(text[: each.end()]) for each in uses)
        return self._in_code[word]

    def is_secret(self, word: str) -> bool:
        """Whether a folded word was given as a secret anywhere in this passage."""
        return word in self.secrets or self._language.owner(word) in self.secrets

    @cached_property
    def ids(self) -> Array:
        """Each token's id, with a sentence end at the start and `unk` in the word's own place."""
        return self._joined("ids", END_ID, UNKNOWN_ID)

    @cached_property
    def inside(self) -> Array:
        """Whether each token is in mid-sentence."""
        return self._joined("inside", False, False)

    @cached_property
    def capitals(self) -> Array:
        """Whether each token starts with a capital."""
        return self._joined("capitals", False, False)

    @cached_property
    def tokens(self) -> list[str]:
        """Each token as written, in the same places as `ids`."""
        before, after = ((block.tokens for block in side) for side in (self.before, self.after))
        return list(chain([END], *before, [END], *after))

    @cached_property
    def novel(self) -> dict[int, str]:
        """The words that the model lacks, by their ids."""
        return dict(chain(*(block.novel.items() for block in self._blocks)))

    @cached_property
    def secrets(self) -> frozenset[str]:
        """Unknown words that were introduced as secrets."""
        return frozenset[str]().union(*(block.secrets for block in self._blocks))

    @property
    def _blocks(self) -> list[Block]:
        return self.before + self.after

    def _tail(self, length: int) -> str:
        blocks = self.before[-(length // BLOCK + 3) :]
        return "".join(block.text for block in blocks)[-length:] if length else ""

    def _joined(self, column: str, at_start: int, at_cursor: int) -> Array:
        before, after = ([getattr(b, column) for b in side] for side in (self.before, self.after))
        return np.concatenate([[at_start], *before, [at_cursor], *after])
