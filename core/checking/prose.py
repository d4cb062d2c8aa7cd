"""The words of a text that are prose, each with its neighbours: no code, address or secret."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from core.checking.markup import Markup, code_spans, mask
from core.secrets.redaction import REACH, Redactor
from models.text.tokenizer import Tokenizer
from models.text.tokens import END, fold, word_spans

HISTORY = 4  # tokens
LEAST_LEAD = 20  # characters
LONGEST_LEAD = 150
Tokens = tuple[str, ...]  # folded

_TRAIL = re.compile(r"(?:[^\w\n]+[\w'’]+){1,2}")
# Options, paths, and dotted or joined names, which are code even where nothing marks them so.
_BARE_CODE = re.compile(r"(?<!\S)[-@#/~$]\S+|(?<!\S)\S{0,200}?(?:\w[_\\]\w|\w\.[a-z]|\w\()\S*")


class WordInContext(NamedTuple):
    """One use of a word in a text, with what stands around it."""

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
        """Whether it has a capital that neither its sentence's start nor its style explains."""
        is_in_capitals = self.written[1:].isupper()
        return self.written[0].isupper() and self.before[-1] != END and not is_in_capitals


def prose_words(
    text: str, start: int, end: int, redactor: Redactor, tokenizer: Tokenizer
) -> Iterator[WordInContext]:
    """The words of prose that start in a span. Acronyms and the like are left out."""
    first, last = _widen(text, start - REACH, end + REACH)
    redacted = redactor.redact(text[first:last] + "\n")
    prose = _mask_code(redacted.text, text, first, last)
    tokens = tokenizer.tokenize(prose)
    folded = tuple(map(fold, tokens))
    uses = Counter(folded)
    starts = [0, 0]  # of sentences, and of parts of a long one
    for place, (left, right) in word_spans(tokens, prose).items():
        if tokens[place - 1] == END or left - starts[-1] > LONGEST_LEAD:
            starts.append(left)
        word = folded[place]
        if not start <= first + left < end or word in redacted.introduced:
            continue
        has_inner_capital = tokens[place][1:] != word[1:]
        if has_inner_capital and not _is_amid_capitals(tokens, place):
            continue
        lead_start = starts[-1] if left - starts[-1] > LEAST_LEAD else starts[-2]
        trail = _TRAIL.match(prose, right, right + LONGEST_LEAD)
        yield WordInContext(
            start=first + left,
            end=first + right,
            written=tokens[place],
            before=folded[max(place - HISTORY, 0) : place],
            after=folded[place + 1 : place + 3],
            uses=uses[word],
            lead=prose[lead_start:left],
            trail=trail[0] if trail else "",
        )


def _is_amid_capitals(tokens: Sequence[str], place: int) -> bool:
    """Whether a word in capitals is how the text is written, rather than an acronym."""
    sides = tokens[max(place - 2, 0) : place][::-1], tokens[place : place + 3]
    near = (token for side in sides for token in takewhile(END.__ne__, side))
    words = [token for token in near if token[0].isalpha()]
    return len(tokens[place]) > 4 and len(words) > 1 and all(map(str.isupper, words))


def _widen(text: str, start: int, end: int) -> tuple[int, int]:
    """Widen a span to whole lines, unless they are very long."""
    start, end = max(start, 0), min(end, len(text))
    line = text.rfind("\n", max(start - 4 * REACH, 0), start) + 1
    is_near = line or start <= 4 * REACH
    return line if is_near else start, max(text.find("\n", end, end + 4 * REACH), end)


def _mask_code(redacted: str, text: str, first: int, last: int) -> str:
    """Hide the code in a redacted excerpt of a text. Plain text is read as Markdown too."""
    marked = code_spans(Markup.MARKDOWN, text, first, last)
    bare = (found.span() for found in _BARE_CODE.finditer(text[first:last]))
    return mask(mask(redacted, marked, first), bare)
