"""From the neural model's tokens to probabilities of words."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from models.folder import Array, ModelFolder
from models.neural.decoder import MOST_TOKENS, Decoder, Tokens
from models.neural.pieces import Pieces, both_cases
from models.neural.questions import Opinion, Question
from models.text.tokens import LONGEST_WORD, WORD, fold
from models.vocabulary import FIRST_WORD_ID, UNKNOWN_ID, Vocabulary

ROUNDS = 3  # passes spent on following words of several tokens
WIDTH = 4  # paths followed in each
CHILDREN = 8  # tokens considered after a path
WORTH_FOLLOWING = 0.03  # of the probability that agrees with the prefix
SETTLED = 0.7  # a token is not followed if the n-grams give this share of it to itself as a word
UNFOLLOWED = 0.2  # the chance that letters which spell no known word are a whole one
LEAST_NEW_WORD = 3e-5  # below this probability, the model is only humouring a misspelling
LEAST_CASE_SHARE = 0.02
PHRASE_TOKENS = 12
LONGEST_PREAMBLE = 400  # tokens
SLIDE = 256  # tokens dropped at a time from a context that is too long


def softmax(logits: Array) -> Array:
    probabilities: Array = np.exp(logits - logits.max())
    probabilities /= probabilities.sum()
    return probabilities


@dataclass(frozen=True)
class _Path:
    tokens: Tokens
    text: str
    probability: float


class WordModel:
    def __init__(self, folder: Path, vocabulary: Vocabulary) -> None:
        tables = ModelFolder(folder)
        self.decoder = Decoder(tables)
        self._vocabulary = vocabulary
        self._pieces = Pieces(tables.checked("tokenizer.json"))
        is_prepared = tables.facts("neural")["words"] == vocabulary.checksum
        firsts = (
            tables.array("first_tokens") if is_prepared else self._pieces.first_tokens(vocabulary)
        )
        self._first_tokens = firsts.astype(np.intp)
        capitals = np.clip(vocabulary.capital_shares / 255, LEAST_CASE_SHARE, 1 - LEAST_CASE_SHARE)
        self._case_shares = np.stack([1 - capitals, capitals]).astype(np.float32)
        self._case_shares[:, :FIRST_WORD_ID] = 0
        self._context = lru_cache(maxsize=2)(self._encode)
        self.keep_ready = cache(self._keep_ready)

    def opinion(self, question: Question) -> Opinion:
        """Share each first token among the words that start with it, as the n-grams would.

        Given a prefix, follow the likely tokens that leave the word in doubt, and share what
        comes after them in the same way.
        """
        context, space = self._context(question.text, question.preamble)
        next_tokens = self._probabilities(self.decoder.logits(context))
        firsts = self._first_tokens[len(space)]
        weights = self._case_shares * (question.scores + np.float32(1e-20))
        novel = {
            spelling: (self._pieces.first_token(space + spelling), score / 2)
            for form, score in question.novel.items()
            for spelling in both_cases(form)
        }
        totals = np.bincount(firsts.ravel(), weights.ravel(), len(next_tokens))
        for token, weight in novel.values():
            totals[token] += weight
        rates = next_tokens / (totals + 1e-30)

        followed, paths = [], []
        if question.prefix:
            paths = self._first_paths(question.prefix, space, next_tokens, weights, totals)
            followed = [path.tokens[0] for path in paths]
            rates[followed] = 0
        by_case = weights * rates.astype(np.float32).take(firsts, mode="clip")
        own = len(context) - len(self.keep_ready(question.preamble)) + 1
        opinion = Opinion(own, by_case, {s: rates[t] * w for s, (t, w) in novel.items()})
        for path, is_whole in self._follow(context, paths, question.prefix):
            self._credit(opinion, question, path, is_whole)
        return opinion

    def continuation(self, text: str, preamble: str = "") -> Iterator[tuple[str, float]]:
        """The likeliest words after `text`, one by one, each with the chance of all so far."""
        tokens = self._encode(text + " ", preamble)[0]
        word, chance = "", 1.0
        for _ in range(PHRASE_TOKENS):
            probabilities = self._probabilities(self.decoder.logits(tokens))
            token = int(probabilities.argmax())
            if not (word and self._pieces.continues[token]):
                if word:
                    yield word, chance * (1 - float(probabilities @ self._pieces.continues))
                if self._pieces.texts[token][:1] != " ":
                    return
                word = ""
            word += self._pieces.texts[token].removeprefix(" ")
            if not WORD.fullmatch(word):
                return
            chance *= float(probabilities[token])
            tokens += (token,)
            yield "", chance  # no word yet, but the caller may have had enough

    def _keep_ready(self, preamble: str) -> Tokens:
        """The tokens that a context starts with. They never have to be run again."""
        tokens = (self.decoder.first_token, *self._pieces.encode(preamble)[:LONGEST_PREAMBLE])
        if preamble:
            self.decoder.keep(tokens)
        return tokens

    def _probabilities(self, logits: Array) -> Array:
        return softmax(logits[: len(self._pieces.texts)])

    def _encode(self, text: str, preamble: str) -> tuple[Tokens, str]:
        """The context's tokens, and the space, if any, that belongs to the next word's first."""
        space = " " if text.endswith((" ", *",.;:!?)")) else ""
        tokens = self._pieces.encode(text.removesuffix(" "))
        lead = self.keep_ready(preamble)
        excess = max(len(lead) + len(tokens) + PHRASE_TOKENS - MOST_TOKENS, 0)
        return (*lead, *tokens[-(-excess // SLIDE) * SLIDE :]), space

    def _first_paths(
        self, prefix: str, space: str, next_tokens: Array, weights: Array, totals: Array
    ) -> list[_Path]:
        agreeing = self._pieces.agreeing_with(space + prefix)
        likeliest = agreeing[np.argsort(-next_tokens[agreeing], kind="stable")[: 3 * CHILDREN]]
        paths, fitting = [], 0.0
        for token in likeliest.tolist():
            text = self._pieces.texts[token].removeprefix(space)
            if WORD.fullmatch(text):
                word = self._vocabulary.id(fold(text))
                is_settled = weights[int(text[0].isupper()), word] > SETTLED * totals[token]
                covers_prefix = len(text) >= len(prefix)
                fitting += next_tokens[token] * covers_prefix
                if not is_settled:
                    paths.append(_Path((token,), text, float(next_tokens[token])))
        return [path for path in paths if path.probability > WORTH_FOLLOWING * fitting][:WIDTH]

    def _follow(
        self, context: Tokens, paths: list[_Path], prefix: str
    ) -> Iterator[tuple[_Path, bool]]:
        """Yield where the paths' probability ends up: on whole words, or on starts of words."""
        pieces, found = self._pieces, 0.0
        for round_number in range(1, ROUNDS + 1):
            children = []
            rows = self.decoder.branch_logits(context, [path.tokens for path in paths])
            for path, logits in zip(paths, rows, strict=True):
                going_on = path.probability * self._probabilities(logits) * pieces.continues
                if len(path.text) >= len(prefix):
                    ended = max(path.probability - float(going_on.sum()), 0)
                    found += ended
                    yield _Path(path.tokens, path.text, ended), True
                    tokens = np.flatnonzero(going_on > 0.003 * path.probability)
                else:
                    tokens = pieces.agreeing_with(prefix[len(path.text) :])
                    tokens = tokens[pieces.continues[tokens]]
                children += [
                    _Path((*path.tokens, t), path.text + pieces.texts[t], float(going_on[t]))
                    for t in tokens[
                        np.argsort(-going_on[tokens], kind="stable")[:CHILDREN]
                    ].tolist()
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

    def _credit(self, opinion: Opinion, question: Question, path: _Path, is_whole: bool) -> None:
        text, vocabulary = path.text.replace("’", "'"), self._vocabulary
        start, case = fold(text), int(text[0].isupper())
        span = vocabulary.span(max(start, question.prefix, key=len) if not is_whole else start)
        if is_whole:
            span = slice(span.start, span.start + (vocabulary.id(start) != UNKNOWN_ID))
        known = question.scores[span] + np.float32(1e-20)
        novel = {
            form: score
            for form, score in question.novel.items()
            if (fold(form) == start if is_whole else fold(form).startswith(start))
        }
        total = float(known.sum()) + sum(novel.values())
        if len(start) < len(question.prefix):  # only some of it goes on as the prefix does
            total += float(question.scores[vocabulary.span(start)].sum())
        if total:
            opinion.by_case[case, span] += known * np.float32(path.probability / total)
            for form, score in novel.items():
                opinion.novel[form] = opinion.novel.get(form, 0) + path.probability * score / total
        elif len(text) <= LONGEST_WORD and start.startswith(question.prefix):
            amount = path.probability * (1 if is_whole else UNFOLLOWED)
            if amount >= LEAST_NEW_WORD and start != question.prefix:
                opinion.novel[text] = opinion.novel.get(text, 0) + amount
