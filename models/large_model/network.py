"""The large model, behind the interface that every network has."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from math import ceil, log
from pathlib import Path

import numpy as np

from models.folder import Array, ModelFolder
from models.large_model.decoder import MOST_TOKENS, Decoder, TokenIds
from models.large_model.pieces import WordPieces
from models.large_model.word_search import Spellings, WordSearch, token_probabilities
from models.network import Continuation, NextWord, Prior, State
from models.text.tokens import WORD
from models.vocabulary import FIRST_WORD_ID, Vocabulary

LEAST_CASE_SHARE = 0.02
LONGEST_CONTINUATION = 12  # tokens
LONGEST_PREAMBLE = 400  # tokens
SLIDE = 256  # tokens dropped at a time from a context that is too long


class LargeNetwork:
    """A prepared model. Only one thread may use it at a time.

    Its states are plain texts. The decoder's key-value cache holds the last one that was run,
    and any other is run only from where it differs.
    """

    def __init__(self, folder: Path, vocabulary: Vocabulary) -> None:
        tables = ModelFolder(folder)
        self.decoder = Decoder(tables)
        self.vocabulary = vocabulary
        self.pieces = WordPieces(tables.checked("tokenizer.json"))
        if tables.facts("neural")["words"] == vocabulary.checksum:
            first_tokens = tables.array("first_tokens")
        else:
            first_tokens = self.pieces.first_tokens(vocabulary)
        capitals = np.clip(vocabulary.capital_shares / 255, LEAST_CASE_SHARE, 1 - LEAST_CASE_SHARE)
        case_shares = np.stack([1 - capitals, capitals]).astype(np.float32)
        case_shares[:, :FIRST_WORD_ID] = 0
        self.spellings = {  # by what stands before the word
            space: Spellings(tokens.astype(np.intp), case_shares)
            for space, tokens in zip(("", " "), first_tokens, strict=True)
        }
        self.context = lru_cache(maxsize=2)(self._encode)
        self.keep_ready = cache(self._keep_ready)

    def read(
        self, text: str, *, like: State | None = None, is_start: bool = True, preamble: str = ""
    ) -> "LargeState":
        """Read a text, as `Network.read` describes, with a preamble before it if one is given."""
        return LargeState(self, text, preamble)

    def next_tokens(self, tokens: TokenIds) -> Array:
        """The probability of each token after these."""
        return token_probabilities(self.decoder.logits(tokens), self.pieces)

    def _keep_ready(self, preamble: str) -> TokenIds:
        """The tokens that a context starts with. They never have to be run again."""
        tokens = (self.decoder.first_token, *self.pieces.encode(preamble)[:LONGEST_PREAMBLE])
        if preamble:
            self.decoder.keep(tokens)
        return tokens

    def _encode(self, text: str, preamble: str) -> tuple[TokenIds, str]:
        """The context's tokens, and the space, if any, that belongs to the next word's first."""
        space = " " if text.endswith((" ", *",.;:!?)")) else ""
        tokens = self.pieces.encode(text.removesuffix(" "))
        lead = self.keep_ready(preamble)
        excess = max(len(lead) + len(tokens) + LONGEST_CONTINUATION - MOST_TOKENS, 0)
        dropped = ceil(excess / SLIDE) * SLIDE
        return lead + tokens[dropped:], space


@dataclass(frozen=True)
class LargeState:
    """A text for the large model. Its methods are those of `State`."""

    network: LargeNetwork
    text: str
    preamble: str

    def after(self, text: str) -> "LargeState":
        return replace(self, text=self.text + text)

    def work_ahead(self) -> None:
        """Do nothing: the whole model already runs in a process of its own."""

    def next_word(self, prior: Prior) -> NextWord:
        network = self.network
        context, space = network.context(self.text, self.preamble)
        own_tokens = len(context) - len(network.keep_ready(self.preamble)) + 1
        search = WordSearch(network.decoder, network.pieces, network.vocabulary, prior)
        return search.run(context, space, network.spellings[space], own_tokens)

    def log_probability(self, text: str) -> float:
        network = self.network
        total = 0.0
        new = network.pieces.encode(f" {text}" if self.text.endswith(" ") else text)
        tokens = network.context(self.text, self.preamble)[0]
        for token in new:
            total += log(network.next_tokens(tokens[-MOST_TOKENS:])[token] + 1e-30)
            tokens += (token,)
        return total

    def continuation(self, least_probability: float) -> Iterator[Continuation]:
        network = self.network
        pieces = network.pieces
        tokens = network.context(self.text, self.preamble)[0]
        word = ""
        probability = 1.0
        for _ in range(LONGEST_CONTINUATION):
            probabilities = network.next_tokens(tokens)
            token = int(probabilities.argmax())
            if not (word and pieces.continues[token]):
                ended = probability * (1 - float(probabilities @ pieces.continues))
                if word and ended < least_probability:
                    return
                if word:
                    yield Continuation(word, ended)
                if not pieces.texts[token].startswith(" "):
                    return
                word = ""
            word += pieces.texts[token].removeprefix(" ")
            probability *= float(probabilities[token])
            if not WORD.fullmatch(word) or probability < least_probability:
                return
            tokens += (token,)
