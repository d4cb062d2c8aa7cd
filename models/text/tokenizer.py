"""Text to tokens. Training and prediction share this, so they agree on words and sentences."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

import regex

from models.text.lazy_patterns import lazy_regex
from models.text.line_ends import split_lines
from models.text.markdown.leads import LIST_MARK
from models.text.tokens import (
    COLOUR_CODE,
    END,
    ITEM,
    LONGEST_WORD,
    NUMBER,
    PAUSE,
    UNKNOWN,
    fold,
    is_wrapped,
)

_PIECE = lazy_regex(
    rf"""{ITEM.pattern}
       | (?P<end>[\p{{Sentence_Terminal}}…]++(?=[^\w,;]*+$))
       | (?P<pause>[,;:—–،]|--|^-$)""",
    regex.VERBOSE,
)
_TRAILS_OFF = lazy_regex(r"""(?:\.\.|…|[!?]["”’'»)\]])[^\w.!?]*$""")

# Marks that end a sentence only if a capital comes next, with the tokens that they are otherwise.
_ABBREVIATED, _TRAILING = "<.>", "<…>"
_DOUBTFUL = {_ABBREVIATED: (), _TRAILING: (PAUSE,)}


class Tokenizer:
    """Splits the text of one language into words, and markers for numbers, pauses and ends."""

    def __init__(
        self,
        titles: Iterable[str],
        abbreviations: Iterable[str],
        is_always_capital: Callable[[str], bool],
        lowering: dict[int, int],
    ) -> None:
        self._lowering = lowering
        self._titles = frozenset(titles)
        self._abbreviations = frozenset(abbreviations)
        self._is_always_capital = is_always_capital
        self._chunk = lru_cache(maxsize=10_000)(self._read_chunk)

    def tokenize(self, text: str) -> list[str]:
        """The tokens of a text, starting with END. The last sentence stays open, as at a cursor."""
        lines = split_lines(text)
        tokens = [END]
        for line, following in zip(lines, [*lines[1:], None], strict=True):
            tokens += self._line_tokens(line)
            if following is not None and not is_wrapped(line, following):
                tokens.append(END)
        if _ABBREVIATED in tokens or _TRAILING in tokens:
            tokens = list(self._settled(tokens))
        return list(_without_empty_clauses(tokens))

    def chunk_tokens(self, chunk: str) -> list[str]:
        """The tokens of one run of text without white space, in their written case."""
        return list(self._settled([*self._chunk(chunk)]))

    def ends_sentence(self, chunk: str, following: str) -> bool:
        """Whether a sentence ends between two chunks."""
        tokens = self._chunk(chunk)
        if not tokens:
            return False
        if tokens[-1] in _DOUBTFUL:
            next_tokens = self._chunk(following)
            return bool(next_tokens) and self._opens(next_tokens[0])
        return tokens[-1] == END

    def may_end_sentence(self, chunk: str) -> bool:
        """Whether a chunk has a mark that ends a sentence, or that would before a capital."""
        return not {END, *_DOUBTFUL}.isdisjoint(self._chunk(chunk))

    def _line_tokens(self, line: str) -> list[str]:
        """The tokens of one line, without its Markdown bullet, number or heading mark."""
        line = COLOUR_CODE.sub("", line)
        mark = LIST_MARK.match(line)
        chunks = (line[mark.end() :] if mark else line).split()
        return [token for tokens in map(self._chunk, chunks) for token in tokens]

    def _read_chunk(self, chunk: str) -> tuple[str, ...]:
        tokens: list[str] = []
        for piece in _PIECE.finditer(chunk):
            if piece.lastgroup == "word":
                word = unicodedata.normalize("NFC", piece.group()).replace("’", "'")
                word = word.translate(self._lowering)
                tokens.append(word if len(word) <= LONGEST_WORD else UNKNOWN)
            elif piece.lastgroup == "number":
                tokens.append(NUMBER)
            elif piece.lastgroup == "pause":
                tokens.append(PAUSE)
            elif _TRAILS_OFF.search(chunk, piece.start()):
                tokens.append(_TRAILING)
            else:
                tokens += self._full_stop(tokens) if piece.group() == "." else [END]
        return tuple(tokens)

    def _full_stop(self, before: list[str]) -> list[str]:
        """What a full stop is after the other tokens of its chunk."""
        written = ".".join(before)
        if not self._abbreviations.isdisjoint((written, written.lower())):
            return [_ABBREVIATED]
        are_letters = bool(before) and all(len(token) == 1 for token in before)
        is_initial = written.isupper() and not self._is_always_capital(fold(written))
        is_dotted = are_letters and (len(before) > 1 or is_initial)
        return [] if is_dotted or written.lower() in self._titles else [END]

    def _settled(self, tokens: list[str]) -> Iterator[str]:
        for token, following in zip(tokens, [*tokens[1:], PAUSE], strict=False):
            if token not in _DOUBTFUL:
                yield token
            elif self._opens(following):
                yield END
            else:
                yield from _DOUBTFUL[token]

    def _opens(self, token: str) -> bool:
        return token == END or (token[0].isupper() and not self._is_always_capital(fold(token)))


def _without_empty_clauses(tokens: Iterable[str]) -> Iterator[str]:
    last = ""
    for token in tokens:
        if not (token in (END, PAUSE) and last in (END, token)):
            yield token
            last = token
