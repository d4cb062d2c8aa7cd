"""From the large model's tokens to the probabilities of words."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from models.folder import Array
from models.large_model.decoder import Decoder, TokenIds
from models.large_model.pieces import WordPieces, both_cases
from models.network import NextWord, Prior
from models.text.tokens import LONGEST_WORD, WORD, fold
from models.vocabulary import UNKNOWN_ID, Vocabulary

ROUNDS = 3  # passes spent on following words of several tokens
WIDTH = 4  # paths followed in each
CHILDREN = 8  # tokens considered after a path
WORTH_FOLLOWING = 0.03  # of the probability that agrees with the prefix
SETTLED = 0.7  # a token is not followed if the n-grams give this share of it to itself as a word
UNFOLLOWED = 0.2  # the chance that letters which spell no known word are a whole one
LEAST_NEW_WORD = 3e-5  # below this probability, the model is only humouring a misspelling


def token_probabilities(logits: Array, pieces: WordPieces) -> Array:
    """The softmax over the tokenizer's tokens. A model may have spare logits beyond them."""
    logits = logits[: len(pieces.texts)]
    probabilities: Array = np.exp(logits - logits.max())
    probabilities /= probabilities.sum()
    return probabilities


class Spellings(NamedTuple):
    """How the vocabulary's words start, in lower case and with a capital."""

    first_tokens: Array  # by case and word id
    case_shares: Array  # the same: how often each word is written so


@dataclass(frozen=True)
class _TokenPath:
    tokens: TokenIds
    text: str
    probability: float


class WordSearch:
    """Works out the next word's probabilities once, for one context and one prior."""

    def __init__(
        self, decoder: Decoder, pieces: WordPieces, vocabulary: Vocabulary, prior: Prior
    ) -> None:
        self._decoder = decoder
        self._pieces = pieces
        self._vocabulary = vocabulary
        self._prior = prior
        self._by_case = np.zeros((2, 0), np.float32)
        self._novel: dict[str, float] = {}

    def run(self, context: TokenIds, space: str, spellings: Spellings, length: int) -> NextWord:
        """Share each first token among the words that start with it, as the prior would.

        Given a prefix, follow the likely tokens that leave the word in doubt, and share what
        comes after them in the same way. `space` is what the word's first token starts with.
        """
        prior, firsts = self._prior, spellings.first_tokens
        next_tokens = token_probabilities(self._decoder.logits(context), self._pieces)
        weights = spellings.case_shares * (prior.scores + np.float32(1e-20))
        novel = {
            spelling: (self._pieces.first_token(space + spelling), score / 2)
            for form, score in prior.novel.items()
            for spelling in both_cases(form)
        }
        totals = np.bincount(firsts.ravel(), weights.ravel(), len(next_tokens))
        for token, weight in novel.values():
            totals[token] += weight
        rates = next_tokens / (totals + 1e-30)

        paths = []
        if prior.prefix:
            paths = self._first_paths(prior.prefix, space, next_tokens, weights, totals)
            rates[[path.tokens[0] for path in paths]] = 0
        self._by_case = weights * rates.astype(np.float32).take(firsts, mode="clip")
        self._novel = {form: rates[token] * weight for form, (token, weight) in novel.items()}
        for path, is_whole in self._follow(context, paths, prior.prefix):
            self._credit(path, is_whole)
        if prior.tilt is not None:
            before = self._by_case.sum()
            self._by_case *= prior.tilt
            self._by_case *= before / self._by_case.sum()
        lower, capital = self._by_case
        known = lower + capital
        # The rest is for marks, numbers and words that were not followed.
        known[UNKNOWN_ID] += max(1 - known.sum() - sum(self._novel.values()), 0)
        return NextWord(slice(None), known, length, capitals=capital, novel=self._novel)

    def _first_paths(
        self, prefix: str, space: str, next_tokens: Array, weights: Array, totals: Array
    ) -> list[_TokenPath]:
        """The first tokens that agree with the prefix, and leave the word in doubt."""
        agreeing = self._pieces.agreeing_with(space + prefix)
        likeliest = agreeing[np.argsort(-next_tokens[agreeing], kind="stable")[: 3 * CHILDREN]]
        paths = []
        fitting = 0.0
        for token in likeliest.tolist():
            text = self._pieces.texts[token].removeprefix(space)
            if WORD.fullmatch(text):
                word = self._vocabulary.id(fold(text))
                is_settled = weights[_case_of(text), word] > SETTLED * totals[token]
                if len(text) >= len(prefix):
                    fitting += next_tokens[token]
                if not is_settled:
                    paths.append(_TokenPath((token,), text, float(next_tokens[token])))
        return [path for path in paths if path.probability > WORTH_FOLLOWING * fitting][:WIDTH]

    def _follow(
        self, context: TokenIds, paths: list[_TokenPath], prefix: str
    ) -> Iterator[tuple[_TokenPath, bool]]:
        """Yield where the paths' probability ends up: on whole words, or on starts of words."""
        pieces = self._pieces
        found = 0.0
        for round_number in range(1, ROUNDS + 1):
            children = []
            rows = self._decoder.branch_logits(context, [path.tokens for path in paths])
            for path, logits in zip(paths, rows, strict=True):
                going_on = path.probability * token_probabilities(logits, pieces) * pieces.continues
                if len(path.text) >= len(prefix):
                    ended = max(path.probability - float(going_on.sum()), 0)
                    found += ended
                    yield _TokenPath(path.tokens, path.text, ended), True
                    tokens = np.flatnonzero(going_on > 0.003 * path.probability)
                else:
                    tokens = pieces.agreeing_with(prefix[len(path.text) :])
                    tokens = tokens[pieces.continues[tokens]]
                likeliest = tokens[np.argsort(-going_on[tokens], kind="stable")[:CHILDREN]]
                children += [
                    _TokenPath((*path.tokens, t), path.text + pieces.texts[t], float(going_on[t]))
                    for t in likeliest.tolist()
                ]
            total = found + sum(child.probability for child in children)
            paths = []
            for child in sorted(children, key=lambda each: -each.probability):
                is_known = self._vocabulary.id(fold(child.text)) != UNKNOWN_ID
                is_worth = child.probability > 3 * WORTH_FOLLOWING * total and not is_known
                if is_worth and len(paths) < WIDTH and round_number < ROUNDS:
                    paths.append(child)
                else:
                    yield child, False

    def _credit(self, path: _TokenPath, is_whole: bool) -> None:
        """Share a path's probability among the words that it can become."""
        prior = self._prior
        vocabulary = self._vocabulary
        text = path.text.replace("’", "'")
        start = fold(text)
        span = vocabulary.span(start if is_whole else max(start, prior.prefix, key=len))
        if is_whole:
            is_known = vocabulary.id(start) != UNKNOWN_ID
            span = slice(span.start, span.start + 1 if is_known else span.start)
        known = prior.scores[span] + np.float32(1e-20)
        novel = {
            form: score
            for form, score in prior.novel.items()
            if (fold(form) == start if is_whole else fold(form).startswith(start))
        }
        total = float(known.sum()) + sum(novel.values())
        if len(start) < len(prior.prefix):  # only some of it goes on as the prefix does
            total += float(prior.scores[vocabulary.span(start)].sum())
        if total:
            self._by_case[_case_of(text), span] += known * np.float32(path.probability / total)
            for form, score in novel.items():
                self._novel[form] = self._novel.get(form, 0) + path.probability * score / total
        elif len(text) <= LONGEST_WORD and start.startswith(prior.prefix):
            amount = path.probability * (1 if is_whole else UNFOLLOWED)
            if amount >= LEAST_NEW_WORD and start != prior.prefix:
                self._novel[text] = self._novel.get(text, 0) + amount


def _case_of(text: str) -> int:
    """A spelling's row in the tables that go by case."""
    return 1 if text[0].isupper() else 0
