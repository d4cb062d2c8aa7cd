"""When the large model is to read some everyday sentences first. Nothing else reads them."""

import regex

from models.text.line_ends import split_lines

# They help a short message greatly, and cost prose a little. Set on held-out text.
LONGEST_DOCUMENT, LONGEST_LINE = 400, 60  # characters

_SAID = regex.compile(rf"(?:.{{1,{2 * LONGEST_LINE}}}\p{{Sentence_Terminal}})?\s*")


def may_be_talk(document: str) -> bool:
    """Whether all that there is so far is a few short sentences, each on its own line."""
    *finished, last = split_lines(document)
    is_short = len(document) <= LONGEST_DOCUMENT and len(last) <= LONGEST_LINE
    return is_short and all(map(_SAID.fullmatch, finished))
