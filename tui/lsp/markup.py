"""The kinds of text that are served, and which parts of each are code."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from core.writing.lines import COMMIT_FILES
from models.text.fences import fenced_spans

REACH = 4000  # characters back, in which a block that is still open is looked for


class Markup(NamedTuple):
    """Each pattern also matches what has been opened and not yet closed."""

    names: str  # the protocol's language ids, and files' endings
    code: str = "(?!)"
    has_fences: bool = False  # as Markdown's, around blocks of any length


_LATEX_CODE = "verbatim|lstlisting|minted|equation|align|eqnarray|gather|displaymath|tikzpicture"
_LATEX_NAMING = r"begin|end|label|\w*ref|cite\w*|use\w+|include\w*|input|url|document\w+|bib\w+"
KINDS = [
    Markup("plaintext text txt"),
    Markup(
        "markdown md",
        r"`[^`\n]*`?|\]\([^)\s]*\)?|</?\w[^<>\n]*>"
        r"|(?<=\n\n)(?:(?: {4}|\t)(?![ \t]*(?:[-*+]|\d+[.)]) ).*\n?)+",
        has_fences=True,
    ),
    Markup(
        "gitcommit git-commit",
        r"(?s:^# -+ >8 -+.*)|^(?:#|diff --git |[-+]{3} |@@ | {4}).*|`[^`\n]*`?",
    ),
    Markup("mail eml", r"\A(?:(?!Subject:)[\w-]+:.*\n?)+|^(?:>|(?:To|Cc|Bcc|From|Reply-To): ).*"),
    Markup(
        "restructuredtext rst",
        r"(?:::|^ *\.\. (?:code|sourcecode|math|raw).*)\r?\n(?:(?:[ \t].*)?(?:\r?\n|\Z))+"
        r"|^ *(?:\.\. |>>> ).*|``[^`\n]*`{0,2}|:\w+:`[^`\n]*`?",
    ),
    Markup(
        "latex tex plaintex",
        rf"(?s:\\begin\{{({_LATEX_CODE})\*?\}}.*?(?:\\end\{{\1\*?\}}|\Z)|\\\[.*?(?:\\\]|\Z))"
        rf"|\\(?:{_LATEX_NAMING})\*?(?:\[[^\]\n]*\]?)?(?:\{{[^}}\n]*\}}?)?"
        r"|\\verb(.).*?(?:\2|$)|\\[a-zA-Z]+|\\."
        r"|\$\$?[^$\n]*\$?\$?",
    ),
]


def markup_of(language: str, path: Path | None) -> Markup | None:
    """None for a program, and anything else that is not prose."""
    by_name = {name: kind for kind in KINDS for name in kind.names.split()}
    if path and path.name in COMMIT_FILES:
        return by_name["gitcommit"]
    return by_name.get(language) or (by_name.get(path.suffix[1:].lower()) if path else None)


def code_spans(
    markup: Markup, text: str, start: int, end: int, fence: str
) -> Iterator[tuple[int, int]]:
    """Those that may touch some lines, given the fence that is open before them."""
    if markup.has_fences:
        yield from fenced_spans(text, start, end, fence)
    reach = REACH // 8 if markup.has_fences else REACH
    first = max(text.rfind("\n", 0, max(start - reach, 0)), 0)
    for found in re.compile(markup.code, re.MULTILINE).finditer(
        text, max(first, start - 2 * reach), end
    ):
        yield found.span()
