"""The kinds of text that hold prose, and which parts of each are code."""

import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto

from models.text.line_ends import Span, line_start
from models.text.markdown.blocks import blocks_around
from models.text.markdown.inline import non_prose
from models.text.tokens import MASK

REACH = 4000  # characters back, in which a block that is still open is looked for


class Markup(Enum):
    """How a text sets its code apart from its prose."""

    PLAIN = auto()
    MARKDOWN = auto()
    COMMIT = auto()
    MAIL = auto()
    RESTRUCTURED_TEXT = auto()
    LATEX = auto()


BY_ENDING = {
    **dict.fromkeys((".txt", ".text"), Markup.PLAIN),
    **dict.fromkeys((".md", ".markdown"), Markup.MARKDOWN),
    **dict.fromkeys((".eml", ".mail"), Markup.MAIL),
    ".rst": Markup.RESTRUCTURED_TEXT,
    **dict.fromkeys((".tex", ".latex"), Markup.LATEX),
}

_MAIL_HEADERS = "To|Cc|Bcc|Fcc|Gcc|From|Reply-To|In-Reply-To|References"
_EMACS_BODY_MARK = "--text follows this line--"
_LATEX_CODE = "verbatim|lstlisting|minted|equation|align|eqnarray|gather|displaymath|tikzpicture"
_LATEX_NAMING = r"begin|end|label|\w*ref|cite\w*|use\w+|include\w*|input|url|document\w+|bib\w+"
# Each also matches what has been opened and not yet closed. They are compiled at first use.
_CODE = {
    Markup.COMMIT: r"(?s:^# -+ >8 -+.*)|^(?:#|diff --git |[-+]{3} |@@ | {4}).*|`[^`\n]*`?",
    Markup.MAIL: (
        rf"\A(?:(?!Subject:)[\w-]+:.*\n?)+|^(?:>|(?:{_MAIL_HEADERS}): |{_EMACS_BODY_MARK}).*"
    ),
    Markup.RESTRUCTURED_TEXT: (
        r"(?:::|^ *\.\. (?:code|sourcecode|math|raw).*)\r?\n(?:(?:[ \t].*)?(?:\r?\n|\Z))+"
        r"|^ *(?:\.\. |>>> ).*|``[^`\n]*`{0,2}|:\w+:`[^`\n]*`?"
    ),
    Markup.LATEX: (
        rf"(?s:\\begin\{{({_LATEX_CODE})\*?\}}.*?(?:\\end\{{\1\*?\}}|\Z)|\\\[.*?(?:\\\]|\Z))"
        rf"|\\(?:{_LATEX_NAMING})\*?(?:\[[^\]\n]*\]?)?(?:\{{[^}}\n]*\}}?)?"
        r"|\\verb(.).*?(?:\2|$)|\\[a-zA-Z]+|\\."
        r"|\$\$?[^$\n]*\$?\$?"
    ),
}


def code_spans(markup: Markup, text: str, start: int, end: int) -> Iterator[Span]:
    """What is not prose in a stretch of a text. Some spans may lie partly or wholly outside it."""
    if markup is Markup.MARKDOWN:
        for part in non_prose(text, blocks_around(text, start, end)):
            yield part.start, part.end
    elif markup in _CODE:
        first = max(line_start(text, max(start - REACH, 0)), start - 2 * REACH)
        for found in re.compile(_CODE[markup], re.MULTILINE).finditer(text, first, end):
            yield found.span()


def mask(excerpt: str, spans: Iterable[Span], offset: int = 0) -> str:
    """Hide some spans of a text, all but their white space, in its excerpt from `offset` on."""
    letters = list(excerpt)
    for start, end in spans:
        hidden = slice(max(start - offset, 0), max(end - offset, 0))
        letters[hidden] = [letter if letter.isspace() else MASK for letter in excerpt[hidden]]
    return "".join(letters)
