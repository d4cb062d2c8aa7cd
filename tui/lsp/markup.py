"""The kinds of text that are served, and which parts of each are code."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from core.editing.lines import COMMIT_FILES
from models.text.fences import fenced_spans

REACH = 4000  # characters back, in which a block that is still open is looked for


class Markup(NamedTuple):
    """Each pattern also matches what has been opened and not yet closed."""

    language_ids: str  # in lower case; Emacs's Eglot sends its mode's name, less `-mode`
    endings: str  # of files
    code: str = "(?!)"
    has_fences: bool = False  # as Markdown's, around blocks of any length


_MAIL_HEADERS = "To|Cc|Bcc|Fcc|Gcc|From|Reply-To|In-Reply-To|References"
_EMACS_BODY_MARK = "--text follows this line--"
_LATEX_CODE = "verbatim|lstlisting|minted|equation|align|eqnarray|gather|displaymath|tikzpicture"
_LATEX_NAMING = r"begin|end|label|\w*ref|cite\w*|use\w+|include\w*|input|url|document\w+|bib\w+"
# Its ids say only that a file is no program, so the file's ending may say more.
PLAIN = Markup("plaintext text txt indented-text paragraph-indent-text", ".txt .text")
COMMIT = Markup(
    "gitcommit git-commit git-commit-elisp-text log-edit vc-git-log-edit",
    "",
    r"(?s:^# -+ >8 -+.*)|^(?:#|diff --git |[-+]{3} |@@ | {4}).*|`[^`\n]*`?",
)
KINDS = [
    PLAIN,
    COMMIT,
    Markup(
        "markdown md markdown-ts gfm poly-markdown pandoc",
        ".md .markdown",
        r"`[^`\n]*`?|\]\([^)\s]*\)?|</?\w[^<>\n]*>"
        r"|(?<=\n\n)(?:(?: {4}|\t)(?![ \t]*(?:[-*+]|\d+[.)]) ).*\n?)+",
        has_fences=True,
    ),
    Markup(
        "mail eml message mu4e-compose notmuch-message",
        ".eml .mail",
        rf"\A(?:(?!Subject:)[\w-]+:.*\n?)+|^(?:>|(?:{_MAIL_HEADERS}): |{_EMACS_BODY_MARK}).*",
    ),
    Markup(
        "restructuredtext rst",
        ".rst",
        r"(?:::|^ *\.\. (?:code|sourcecode|math|raw).*)\r?\n(?:(?:[ \t].*)?(?:\r?\n|\Z))+"
        r"|^ *(?:\.\. |>>> ).*|``[^`\n]*`{0,2}|:\w+:`[^`\n]*`?",
    ),
    Markup(
        "latex tex plaintex plain-tex doctex",
        ".tex .latex",
        rf"(?s:\\begin\{{({_LATEX_CODE})\*?\}}.*?(?:\\end\{{\1\*?\}}|\Z)|\\\[.*?(?:\\\]|\Z))"
        rf"|\\(?:{_LATEX_NAMING})\*?(?:\[[^\]\n]*\]?)?(?:\{{[^}}\n]*\}}?)?"
        r"|\\verb(.).*?(?:\2|$)|\\[a-zA-Z]+|\\."
        r"|\$\$?[^$\n]*\$?\$?",
    ),
]
_BY_ID = {name: kind for kind in KINDS for name in kind.language_ids.split()}
_BY_ENDING = {ending: kind for kind in KINDS for ending in kind.endings.split()}
# From a client that knows no language for a file, or knows it as prose of a kind not listed.
_UNDECIDED_IDS = ("", "fundamental", "org", "outline", "asciidoc", "help", "vimwiki")
# Files that programs read, which many clients call plain text.
_DATA_FILE = re.compile(
    r"(?:CMakeLists|CMakeCache|compile_flags|conanfile|meson_options|robots"
    r"|(?:(?:dev|tests?|docs?|build|ci)[-_])?(?:requirements|constraints)(?:[-_.][\w.-]+)?)\.txt"
)


def markup_of(language: str, path: Path | None) -> Markup | None:
    """Find a document's kind of prose from its language id and its file. None if it is no prose."""
    path = path or Path()
    if path.name in COMMIT_FILES:
        return COMMIT
    if _DATA_FILE.fullmatch(path.name) or path.match("requirements/*.txt"):
        return None
    language = language.lower().partition(".")[0]  # Vim joins types, as in `markdown.pandoc`
    by_id, by_ending = _BY_ID.get(language), _BY_ENDING.get(path.suffix.lower())
    if by_id is PLAIN or language in _UNDECIDED_IDS:
        return by_ending or by_id
    return by_id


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
