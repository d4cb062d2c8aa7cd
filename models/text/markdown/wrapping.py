"""Which line breaks only wrap a paragraph, and where a new one would change nothing."""

import re

from models.text.lazy_patterns import lazy_re
from models.text.markdown.leads import BULLET, LIST_MARK, lead_of, quote_depth, words_start

HARD_BREAK = "  "  # at the end of a line; so is a backslash
LAYOUT = " \t\r\n>"  # all that wrapping adds or removes

_OPENS_BLOCK = lazy_re(rf"(?:{BULLET}|=+|-+)(?!\S)|[#>|]|```|~~~")
_ONE_LINE_BLOCK = lazy_re(r"#|`{3,}[^`]*$|~~~|[-=*_ ]{3,}$")
_KEEPS_ITS_LINE = lazy_re(
    rf"""[|<]             # a table's row, or a tag
       | \[[^\]]+\]:[ ]   # a link's definition, or a footnote
       | \[![A-Za-z]+\]   # the marker of an alert, as on GitHub
       | (?:{BULLET})?\s*$""",
    re.VERBOSE,
)


def opens_block(text: str, offset: int = 0) -> bool:
    """Whether the word at an offset would mean something else at the start of a line."""
    return bool(_OPENS_BLOCK.match(text, offset))


def is_one_line_block(line: str) -> bool:
    """Whether a line is a heading, a rule or a fence, so that no paragraph goes on from it."""
    places = len(lead_of(line).indent), words_start(line)  # "- - -" looks like bullets
    return any(_ONE_LINE_BLOCK.match(line, place) for place in places)


def keeps_its_line(line: str) -> bool:
    """Whether a line must be neither broken nor joined to another."""
    return is_one_line_block(line) or bool(_KEEPS_ITS_LINE.match(line, len(lead_of(line).indent)))


def may_join(line: str, following: str) -> bool:
    """Whether two lines of a paragraph would mean the same as one line."""
    if line.endswith((HARD_BREAK, "\\")) or lead_of(following).bullet:
        return False
    is_as_deep = quote_depth(line) == quote_depth(following)
    return is_as_deep and not (keeps_its_line(line) or keeps_its_line(following))


def parts_sentences(line: str, following: str) -> bool:
    """Whether a heading, a table's row or a new item ends a sentence at a line break.

    Models are counted by this rule, so a change needs new models.
    """
    return line.startswith(("#", "|")) or bool(LIST_MARK.match(following))
