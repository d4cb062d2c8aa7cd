"""What the predictor is told: the word being typed, and a bounded window of the text around it."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

from models.text.tokens import LONGEST_WORD, WORD, fold, is_word, tokenize

WINDOW = 40_000  # characters before the cursor that can affect a suggestion
WINDOW_AFTER = 10_000
BLOCK = 512  # characters tokenized at a time
HISTORY_WINDOW = 300  # characters in which the last few tokens are sought

_PREFIX = re.compile(rf"{WORD.pattern}['’]?\Z")
_WORD_GOES_ON = re.compile(r"['’]?[^\W_]|[\u0300-\u036f]")


@dataclass(frozen=True)
class Passage:
    """The text around one word. It stays the same while that word's letters are typed."""

    before: str
    after: str = ""
    offset: int = 0  # of `before` in the document
    bare: bool = False  # `before` is words alone, and is not known to start a sentence


@dataclass(frozen=True)
class Context:
    passage: Passage
    prefix: str = ""  # the letters typed of this word, which a suggestion replaces
    predictable: bool = True
    is_inside_word: bool = False
    passed: frozenset[str] = frozenset()  # words already seen and typed past, which give way
    leader: str = ""  # the word that was shown on top a letter ago

    @cached_property
    def joined_prefix(self) -> str:
        """The prefix with all that is joined to it: `Co-co`, `B1`."""
        before = self.passage.before[-LONGEST_WORD:]
        return re.split(r"[^\w'’./+&-]", before)[-1].lstrip("'’./+&-") + self.prefix

    @cached_property
    def folded_prefix(self) -> str:
        return fold(self.prefix)


_passage = lru_cache(maxsize=4)(Passage)  # so that a word's letters share what was worked out


def context_at(before: str, after: str = "") -> Context:
    """The context of a cursor that stands between two texts."""
    return context_in(before + after, len(before))


def context_in(text: str, cursor: int, *, space_owed: bool = False) -> Context:
    """The context of a cursor in a document of any length. An owed space counts as typed."""
    typed = None if space_owed else _PREFIX.search(text, max(cursor - LONGEST_WORD - 1, 0), cursor)
    prefix = typed.group() if typed else ""
    start = cursor - len(prefix)
    # The window moves a block at a time, so that what was read of it stays in the cache.
    offset = max(start - WINDOW, 0) // BLOCK * BLOCK
    before = text[offset:start] + " " * space_owed
    inside_word = bool(prefix and _WORD_GOES_ON.match(text, cursor))
    in_code = before[-1:].isalnum()  # after a digit, or in an overlong word
    after = text[cursor : cursor + WINDOW_AFTER]
    if len(after) == WINDOW_AFTER:
        after = after[: after.rfind(" ") + 1]  # no half of a word
    return Context(
        _passage(before, after, offset), prefix, not (inside_word or in_code), inside_word
    )


def context_of_words(text: str) -> Context:
    """The context after the words of `text`, without their case, numbers or punctuation."""
    words = " ".join(fold(token) for token in tokenize(text) if is_word(token))
    return Context(Passage(f"{words} ", bare=bool(words)))
