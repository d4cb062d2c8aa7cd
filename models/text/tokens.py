"""What a word, a number and a line are, in any language."""

import re
import unicodedata

import regex

from models.text.markdown.wrapping import parts_sentences

# Context tokens. No word holds "<", and it sorts before every letter.
PAUSE, NUMBER, END, UNKNOWN = MARKERS = ("<,>", "<n>", "<s>", "<unk>")
MASK = "\ufffc"  # stands for each character of a secret, which reads as a number

# Letters with their marks, such as accents and vowel signs, and any joiner between two.
# The dot of Catalan's "l·l" is such a joiner.
LETTERS = r"\p{L}[\p{L}\p{M}]*+(?:(?:[\u200c\u200d]|·(?<=[lL].)(?=[lL]))[\p{L}\p{M}]++)*+"
WORD = regex.compile(rf"{LETTERS}(?:['’]{LETTERS})*+")
# Words that are joined into one: check-up, parse_config. A longer row may be a passphrase.
COMPOUND = regex.compile(
    rf"(?<![\w{MASK}-]){LETTERS}(?:[-_]{LETTERS}){{1,3}}+(?![^\W_]|[-_][\w{MASK}])"
)
# Anything with a digit counts as a number, and so do addresses.
ITEM = regex.compile(
    rf"""(?P<number>{MASK}+ | (?:\w{{1,16}}://|www\.)\S*[\w/] | [\w.+-]{{1,64}}@[\w.-]*\w
                   | [\p{{L}}\p{{M}}]*+\d[^\W_]*+(?:[.,:/]\d[^\W_]*+)*+)
       | (?P<word>{WORD.pattern})""",
    regex.VERBOSE,
)
COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")  # in text saved from a terminal
LONGEST_WORD = 40  # letters; a longer run is data, not language
WRAPPED_WIDTHS = range(55, 121)  # how long the lines of a hard-wrapped paragraph are


def fold(word: str) -> str:
    """The spelling under which a word is counted: lower case, composed, straight apostrophes."""
    if word.isascii():
        return word.lower()
    return unicodedata.normalize("NFC", word).replace("İ", "i").lower().replace("’", "'")


def parts_of(word: str) -> list[str]:
    """The words of a compound or a phrase; of any other word, itself."""
    return word.replace("_", "-").replace(" ", "-").split("-")


def is_word(token: str) -> bool:
    """Whether a token is a word, and not one of the markers."""
    return token[0] != "<"


def word_spans(tokens: list[str], text: str) -> dict[int, tuple[int, int]]:
    """Where each word among the tokens stands in their text, by its place among them."""
    spans = {}
    written = (item for item in ITEM.finditer(text) if item.lastgroup == "word")
    for place, token in enumerate(tokens):
        if is_word(token):
            # Turkish tokens have ı for the I of the text.
            dotted = fold(token).replace("ı", "i")
            found = (item for item in written if fold(item[0]).replace("ı", "i") == dotted)
            if word := next(found, None):
                spans[place] = word.span()
    return spans


def is_wrapped(line: str, following: str) -> bool:
    """Whether the break after `line` only wraps a paragraph, and so ends no sentence."""
    return len(line) in WRAPPED_WIDTHS and not parts_sentences(line, following)
