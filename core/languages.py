"""The languages that are installed: an engine for each, and which of them a line is in."""

from collections.abc import Callable
from functools import cache, lru_cache
from math import log

import numpy as np
import regex

from core.engine import Engine
from core.learning.origins import Span
from core.user import places
from models.errors import ForewordError
from models.folder import MANIFEST, Array
from models.language import ENGLISH, catalogue, checked_code
from models.model import Model
from models.text.tokens import MASK, WORD, fold, line_start

REACH = 400  # characters either side of the cursor, and of what came before its line
GLANCE = 80  # characters by which a line is judged, away from the cursor
MOST_SAY = 3.0  # nats that one word counts for, so that a borrowed one decides nothing
STAYING = 5.0  # nats in favour of the language of the lines before
UNSEEN_RATE = 1e-7
_LINE = regex.compile(r"[^\r\n]+")


def installed() -> list[str]:
    """Their codes, English first."""
    folders = places.language_folder("*").parent.glob(f"*/{MANIFEST}")
    return [
        ENGLISH,
        *sorted({f.parent.name for f in folders} & catalogue()["known"].keys() - {ENGLISH}),
    ]


def open_model(code: str) -> Model:
    if checked_code(code) not in installed():
        raise ForewordError(
            f"that language is not installed: run `foreword language install {code}`"
        )
    return Model(None if code == ENGLISH else places.language_folder(code))


class Languages:
    """Nothing of a language is opened until it is needed."""

    def __init__(self, first: Engine, open_engine: Callable[[Model], Engine]) -> None:
        code = first.model.language.code
        self.codes = list(dict.fromkeys([code, *installed()]))  # the first is the default
        self._engines, self._open_engine = {code: first}, open_engine
        self.model = cache(lambda code: first.model if code == self.codes[0] else open_model(code))
        self._likeliest = lru_cache(maxsize=64)(self._judge)
        self._votes = lru_cache(maxsize=5000)(self._votes_of)
        self._introduce(first)

    @property
    def are_several(self) -> bool:
        return len(self.codes) > 1

    def engine(self, code: str) -> Engine:
        if code not in self._engines:
            self._engines[code] = self._introduce(self._open_engine(self.model(code)))
        return self._engines[code]

    def at(self, text: str, cursor: int) -> str:
        """By the words of the cursor's line, and where they say little, by those before it."""
        first = max(cursor - REACH, 0)
        start = first + line_start(text[first:cursor], cursor - first)
        after = rest[0] if (rest := _LINE.match(text, cursor, cursor + REACH)) else ""
        earlier = 0
        for line in _LINE.findall(text, max(start - 2 * REACH, 0), start):
            earlier = self._likeliest(line, earlier)
        return self.codes[self._likeliest(text[start:cursor] + after, earlier)]

    def spans(self, text: str, pinned: str | None) -> dict[str, list[Span]]:
        """By language, the parts of a text that are in it."""
        if pinned or not self.are_several:
            return {pinned or self.codes[0]: [(0, len(text))]}
        found: dict[str, list[Span]] = {}
        index = 0
        for line in _LINE.finditer(text):
            index = self._likeliest(line[0][: 4 * REACH], index)
            found.setdefault(self.codes[index], []).append(line.span())
        return found

    def without_others(self, code: str, text: str) -> str:
        """Blank out what plainly belongs to another language, in its lines. Names mostly stay."""
        own = self.codes.index(code)

        def kept(word: regex.Match[str]) -> str:
            return word[0] if self._votes(word[0])[own] > -MOST_SAY else MASK * len(word[0])

        def cleared(line: regex.Match[str]) -> str:
            is_own = self._likeliest(line[0][:GLANCE], own) == own
            return line[0] if is_own else WORD.sub(kept, line[0])

        return _LINE.sub(cleared, text)

    def _introduce(self, engine: Engine) -> Engine:
        """A secret is one in whichever language it is introduced."""
        others = [code for code in self.codes if code != engine.model.language.code]
        engine.redactor.other_models = lambda: map(self.model, others)
        return engine

    def _judge(self, line: str, earlier: int) -> int:
        scores = np.zeros(len(self.codes))
        scores[earlier] = STAYING
        for word in set(WORD.findall(line)):
            scores += self._votes(word)
        return int(scores.argmax())

    def _votes_of(self, word: str) -> Array:
        rates = np.array(
            [log(self.model(c).lexicon.rate(fold(word)) + UNSEEN_RATE) for c in self.codes]
        )
        votes: Array = np.maximum(rates - rates.max(), -MOST_SAY)
        return votes
