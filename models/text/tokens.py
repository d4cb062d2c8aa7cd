"""Text to tokens. Training and prediction share this, so they agree on what a word is."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache

# Context tokens. No word holds "<", and it sorts before every letter.
PAUSE, NUMBER, END, UNKNOWN = MARKERS = ("<,>", "<n>", "<s>", "<unk>")
MASK = "\ufffc"  # stands for each character of a secret, which reads as a number

LETTERS = r"[^\W\d_]++(?:[\u0300-\u036f]++[^\W\d_]*+)*+"  # with any combining accents
WORD = re.compile(rf"{LETTERS}(?:['’]{LETTERS})*+")
LINE_END = re.compile(r"\r\n|\r|\n")
LIST_MARK = re.compile(r"[\s>]*(?:[-*+•]|\d{1,3}[.)]|#{1,6})(?:\s+\[[ xX]\])?(?:\s+|$)")
LONGEST_WORD = 40  # letters; a longer run is data, not language
WRAPPED_WIDTHS = range(55, 121)  # how long the lines of a hard-wrapped paragraph are

_PIECE = re.compile(
    rf"""(?P<number>{MASK}+ | (?:\w{{1,16}}://|www\.)\S*[\w/] | [\w.+-]{{1,64}}@[\w.-]*\w
                   | [^\W\d_]*+\d[^\W_]*+(?:[.,:/]\d[^\W_]*+)*+)
       | (?P<word>{WORD.pattern})
       | (?P<end>[.!?…]++(?=[^\w,;]*+$))
       | (?P<pause>[,;:—–]|--|^-$)""",
    re.VERBOSE,
)
COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")  # in text saved from a terminal
_ABBREVIATION = re.compile(
    r"\W*(?:(?i:mr|mrs|ms|dr|prof|st|vs|cf|mt|(?:[a-z]\.)+[a-z])|[A-HJ-Z])\."
)


def fold(word: str) -> str:
    """The spelling under which a word is counted: lower case, straight apostrophes."""
    if word.isascii():
        return word.lower()
    return unicodedata.normalize("NFC", word).lower().replace("’", "'")


def is_word(token: str) -> bool:
    return token[0] != "<"


@lru_cache(maxsize=20_000)
def chunk_tokens(chunk: str) -> tuple[str, ...]:
    """The tokens of one run of text without white space, in their written case."""
    tokens = []
    for piece in _PIECE.finditer(chunk):
        if piece.lastgroup == "word":
            word = unicodedata.normalize("NFC", piece.group()).replace("’", "'")
            tokens.append(word if len(word) <= LONGEST_WORD else UNKNOWN)
        elif piece.lastgroup == "number":
            tokens.append(NUMBER)
        elif piece.lastgroup == "pause":
            tokens.append(PAUSE)
        elif not _ABBREVIATION.fullmatch(chunk):
            tokens.append(END)
    return tuple(tokens)


def line_tokens(line: str) -> list[str]:
    """The tokens of one line, without its Markdown bullet, number or heading mark."""
    line = COLOUR_CODE.sub("", line)
    mark = LIST_MARK.match(line)
    chunks = (line[mark.end() :] if mark else line).split()
    return [token for chunk in chunks for token in chunk_tokens(chunk)]


def split_lines(text: str) -> list[str]:
    """Split at real line ends only: `str.splitlines` also splits at form feeds and U+2028."""
    return LINE_END.split(text) if "\r" in text else text.split("\n")


def is_wrapped(line: str, following: str) -> bool:
    """Whether the break after `line` only wraps a paragraph, and so ends no sentence."""
    return (
        len(line) in WRAPPED_WIDTHS
        and not line.startswith(("#", "|"))
        and not LIST_MARK.match(following)
    )


def tokenize(text: str) -> list[str]:
    """All tokens, starting with END. The last sentence stays open, as it is at a cursor."""
    lines = split_lines(text)
    tokens = [END]
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        tokens += line_tokens(line)
        if following is not None and not is_wrapped(line, following):
            tokens.append(END)
    return list(_without_empty_clauses(tokens))


def _without_empty_clauses(tokens: Iterable[str]) -> Iterator[str]:
    last = ""
    for token in tokens:
        if not (token in (END, PAUSE) and last in (END, token)):
            yield token
            last = token
