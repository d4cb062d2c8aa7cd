"""The words of a text that are prose, each with its neighbours: no code, address or secret."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from core.secrets.redaction import REACH, Redactor
from models.text.fences import fence_after, fenced_spans
from models.text.tokenizer import Tokenizer
from models.text.tokens import END, MASK, fold, word_spans

HISTORY = 4  # tokens
LEAST_LEAD, LONGEST_LEAD = 20, 150  # characters
_TRAIL = re.compile(r"(?:[^\w\n]+[\w'’]+){1,2}")
Tokens = tuple[str, ...]  # folded

# Spans and indented lines of code, link targets, tags, options, paths, and dotted or joined names.
_NOT_PROSE = re.compile(
    r"""`[^`\n]*` | ^(?:\ {4}|\t)(?![\ \t]*(?:[-*+]|\d+[.)])\ ).* | \]\([^)\s]*\) | </?\w[^<>\n]*>
      | (?<!\S)[-@#/~$]\S+ | (?<!\S)\S{0,200}?(?:\w[_\\]\w|\w\.[a-z]|\w\()\S*""",
    re.MULTILINE | re.VERBOSE,
)


class Word(NamedTuple):
    start: int
    end: int
    written: str
    before: Tokens
    after: Tokens
    uses: int  # nearby
    lead: str  # the text before it, from a sentence or so back
    trail: str  # and after it, to the end of the next two words

    @property
    def is_name(self) -> bool:
        is_in_capitals = self.written[1:].isupper()
        return self.written[0].isupper() and self.before[-1] != END and not is_in_capitals


def prose_words(
    text: str, start: int, end: int, redactor: Redactor, tokenizer: Tokenizer
) -> Iterator[Word]:
    """Those that start in a span. Acronyms and the like are left out."""
    first, last = _widened(text, start - REACH, end + REACH)
    redacted = redactor.redact(text[first:last] + "\n")
    prose = _without_code(text[first:last], redacted.text, fence_after(text, 0, first))
    tokens = tokenizer.tokenize(prose)
    folded = tuple(map(fold, tokens))
    uses = Counter(folded)
    starts = [0, 0]  # of sentences, and of parts of a long one
    for place, (left, right) in word_spans(tokens, prose).items():
        written, word = tokens[place], folded[place]
        if tokens[place - 1] == END or left - starts[-1] > LONGEST_LEAD:
            starts.append(left)
        if (
            start <= first + left < end
            and (written[1:] == word[1:] or _is_amid_capitals(tokens, place))
            and word not in redacted.introduced
        ):
            before, after = folded[max(place - HISTORY, 0) : place], folded[place + 1 : place + 3]
            lead = prose[starts[-1 if left - starts[-1] > LEAST_LEAD else -2] : left]
            trail = found[0] if (found := _TRAIL.match(prose, right, right + LONGEST_LEAD)) else ""
            yield Word(first + left, first + right, written, before, after, uses[word], lead, trail)


def _is_amid_capitals(tokens: Sequence[str], place: int) -> bool:
    """Whether a word in capitals is how the text is written, rather than an acronym."""
    sides = tokens[max(place - 2, 0) : place][::-1], tokens[place : place + 3]
    near = (token for side in sides for token in takewhile(END.__ne__, side))
    words = [token for token in near if token[0].isalpha()]
    return len(tokens[place]) > 4 and len(words) > 1 and all(map(str.isupper, words))


def _widened(text: str, start: int, end: int) -> tuple[int, int]:
    """To whole lines, unless they are very long."""
    start, end = max(start, 0), min(end, len(text))
    line = text.rfind("\n", max(start - 4 * REACH, 0), start) + 1
    is_near = line or start <= 4 * REACH
    return line if is_near else start, max(text.find("\n", end, end + 4 * REACH), end)


def _without_code(text: str, redacted: str, fence: str) -> str:
    """The redacted text, with code masked too."""
    letters, spans = list(redacted), [found.span() for found in _NOT_PROSE.finditer(text)]
    for start, end in [*spans, *fenced_spans(text, 0, len(text), fence)]:
        letters[start:end] = (c if c.isspace() else MASK for c in text[start:end])
    return "".join(letters)
