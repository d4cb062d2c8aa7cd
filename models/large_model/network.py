"""The large model, as the answers that it gives. Only one thread may use it at a time."""

from functools import cache, lru_cache
from math import ceil
from pathlib import Path
from typing import NamedTuple

import numpy as np

from models.folder import ModelFolder
from models.large_model.decoder import MOST_BRANCHES, MOST_TOKENS, Decoder, TokenIds
from models.large_model.pieces import WordPieces
from models.large_model.questions import (
    Branches,
    Comparison,
    NextWindow,
    Question,
    Text,
    WordQuestion,
    WordsOf,
)
from models.large_model.word_search import Spellings, WordSearch
from models.network import NextWord
from models.vocabulary import FIRST_WORD_ID, Vocabulary

LEAST_CASE_SHARE = 0.02
LONGEST_PREAMBLE = 400  # tokens
SLIDE = 256  # tokens dropped at a time from a context that is too long
SPARE = 12  # tokens, for the word that is sought
HELD_CONTEXTS = 32
COMPARED = MOST_BRANCHES // 4  # tokens of each text in a comparison; its lead has the rest


class _Context(NamedTuple):
    """A text as the model reads it."""

    lead: TokenIds  # the first token, and any preamble
    own: TokenIds  # all the user's text, of which the start may be dropped
    space: str  # what belongs to the next word's first token

    @property
    def excess(self) -> int:
        """How many tokens too long it is."""
        return len(self.lead) + len(self.own) + SPARE - MOST_TOKENS

    @property
    def dropped(self) -> int:
        return ceil(max(self.excess, 0) / SLIDE) * SLIDE

    @property
    def tokens(self) -> TokenIds:
        return self.lead + self.own[self.dropped :]


class LargeNetwork:
    """A prepared model. The decoder runs each text only from where it differs from the last."""

    def __init__(self, folder: Path) -> None:
        self._tables = ModelFolder(folder)
        self.decoder = Decoder(self._tables)
        self._pieces = WordPieces(self._tables.checked("tokenizer.json"))
        self._context = lru_cache(maxsize=HELD_CONTEXTS)(self._encode)
        self.keep_ready = cache(self._keep_ready)
        self.spellings_of = cache(self._spell)

    def answer(self, question: Question) -> NextWord | float | bool:
        """The next word, or a comparison's nats; or else whether all has been read."""
        if isinstance(question, Comparison):
            return self._compare(question)
        if isinstance(question, WordQuestion):
            return self.next_word(question)
        if isinstance(question, NextWindow):
            return self._read_next_window(question)
        self._read_branches(question)
        return True

    def next_word(self, question: WordQuestion) -> NextWord:
        """The probability of each word that could come next."""
        context = self._context(question.text)
        vocabulary, spellings = self.spellings_of(question.words)
        search = WordSearch(self.decoder, self._pieces, vocabulary, question.prior)
        length = len(context.own) - context.dropped + 1
        return search.run(context.tokens, context.space, spellings[context.space], length)

    def _compare(self, question: Comparison) -> float:
        lead = question.lead.rstrip(" ")
        space = " " if lead != question.lead else ""
        texts = (self._pieces.encode(space + each) for each in (question.written, question.rival))
        written, rival = self.decoder.log_probabilities(
            (self.decoder.first_token, *self._pieces.encode(lead)[1 - 2 * COMPARED :]),
            [tokens[:COMPARED] for tokens in texts],
        )
        return rival - written

    def _read_branches(self, question: Branches) -> None:
        trunk = self._context(question.trunk).tokens
        whole = (self._context(text).tokens for text in question.branches)
        paths = [tokens[len(trunk) :] for tokens in whole if tokens[: len(trunk)] == trunk]
        self.decoder.read_branches(trunk, paths)

    def _read_next_window(self, question: NextWindow) -> bool:
        """The window moves when the text grows too long in tokens or in characters."""
        now = self._context(question.text)
        tokens_left = question.characters_left * len(now.own) / max(len(question.text.own), 1)
        if now.dropped - now.excess < tokens_left:
            tokens_left = now.dropped - now.excess
            later = now.lead + now.own[now.dropped + SLIDE :]
        else:
            later = self._context(question.later).tokens
        return tokens_left > SLIDE or self.decoder.read_aside(later)

    def _keep_ready(self, preamble: str) -> TokenIds:
        """The tokens that a context starts with. They never have to be run again."""
        tokens = (self.decoder.first_token, *self._pieces.encode(preamble)[:LONGEST_PREAMBLE])
        if preamble:
            self.decoder.keep(tokens)
        return tokens

    def _encode(self, text: Text) -> _Context:
        space = " " if text.own.endswith((" ", *",.;:!?)")) else ""
        own = self._pieces.encode(text.own.removesuffix(" "))
        return _Context(self.keep_ready(text.preamble), own, space)

    def _spell(self, words: WordsOf) -> tuple[Vocabulary, dict[str, Spellings]]:
        """A model's words, and their spellings by what stands before them."""
        vocabulary = Vocabulary(ModelFolder(words.model))
        if self._tables.facts("neural")["words"] == vocabulary.checksum:
            first_tokens = self._tables.array("first_tokens")
        else:
            first_tokens = self._pieces.first_tokens(vocabulary)
        capitals = np.clip(vocabulary.capital_shares / 255, LEAST_CASE_SHARE, 1 - LEAST_CASE_SHARE)
        case_shares = np.stack([1 - capitals, capitals]).astype(np.float32)
        case_shares[:, :FIRST_WORD_ID] = 0
        return vocabulary, {
            space: Spellings(tokens.astype(np.intp), case_shares)
            for space, tokens in zip(("", " "), first_tokens, strict=True)
        }
