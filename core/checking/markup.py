"""The kinds of text that hold prose, and which parts of each are not prose."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

import regex

from core.checking import markup_patterns as patterns
from core.editing.hard_wrapping import is_commit_message, is_mail_draft
from models.text.line_ends import Span, line_start
from models.text.markdown.blocks import blocks_around
from models.text.markdown.inline import non_prose
from models.text.markdown.parts import Kind, Part
from models.text.suffixes import MARKDOWN, TEXT
from models.text.tokens import MASK

REACH = 4000  # characters back, in which a block that is still open is looked for


class Markup(StrEnum):
    """How a text sets its code apart from its prose. The values are those of `check --markup`."""

    PLAIN = "plain"
    MARKDOWN = "markdown"
    COMMIT = "commit"
    MAIL = "mail"
    RESTRUCTURED_TEXT = "rst"
    LATEX = "latex"


class Hidden(NamedTuple):
    """A span that is not prose. Code stands for a word of its sentence, and syntax for nothing."""

    start: int
    end: int
    is_code: bool


_BY_ENDING = {
    **dict.fromkeys(TEXT, Markup.PLAIN),
    **dict.fromkeys(MARKDOWN, Markup.MARKDOWN),
    **dict.fromkeys((".eml", ".mail"), Markup.MAIL),
    ".rst": Markup.RESTRUCTURED_TEXT,
    **dict.fromkeys((".tex", ".latex"), Markup.LATEX),
}
_PATTERNS = {
    Markup.COMMIT: patterns.COMMIT,
    Markup.MAIL: patterns.MAIL,
    Markup.RESTRUCTURED_TEXT: patterns.RESTRUCTURED_TEXT,
    Markup.LATEX: patterns.LATEX,
}
# Files that programs read, whose names say that they are plain text.
_DATA_FILE = (
    r"(?:CMakeLists|CMakeCache|compile_flags|conanfile|meson_options|robots"
    r"|(?:(?:dev|tests?|docs?|build|ci)[-_])?(?:requirements|constraints)(?:[-_.][\w.-]+)?)\.txt"
)


def markup_of(path: Path | None) -> Markup | None:
    """The kind of prose that a file's name stands for, if any."""
    if path is None or holds_data(path):
        return None
    if is_commit_message(path):
        return Markup.COMMIT
    return Markup.MAIL if is_mail_draft(path) else _BY_ENDING.get(path.suffix.lower())


def holds_data(path: Path) -> bool:
    """Whether a file is one for programs, though its name ends as plain text's does."""
    return bool(regex.fullmatch(_DATA_FILE, path.name)) or path.match("requirements/*.txt")


def hidden_parts(markup: Markup, text: str, start: int, end: int) -> Iterator[Hidden]:
    """What is not prose in a stretch of a text. Some parts may lie partly or wholly outside it."""
    first = max(line_start(text, max(start - REACH, 0)), start - 2 * REACH)
    if markup in _PATTERNS:
        yield from _matched(_PATTERNS[markup], text, first, end)
        return
    parts = [
        Hidden(part.start, part.end, is_code=part.kind in (Kind.CODE_BLOCK, Kind.CODE_SPAN))
        for part in non_prose(text, blocks_around(text, start, end))
        if markup is Markup.MARKDOWN or not _is_indented_paragraph(part, text)
    ]
    yield from parts
    code = ((each.start, each.end) for each in parts if each.is_code)
    rest = covered(text[first:end], code, MASK, first)
    if not first:
        yield from _matched(patterns.FRONT_MATTER, text, 0, end)
    for each in _matched(patterns.BESIDE_MARKDOWN, rest, 0, len(rest)):
        yield Hidden(first + each.start, first + each.end, each.is_code)


def covered(excerpt: str, spans: Iterable[Span], cover: str, offset: int = 0) -> str:
    """Cover some spans of a text, all but their white space, in its excerpt from `offset` on."""
    pieces, done = [], 0
    for start, end in sorted(spans):
        first, last = max(start - offset, done), max(end - offset, done)
        pieces += [excerpt[done:first], regex.sub(r"\S", cover, excerpt[first:last])]
        done = last
    return "".join(pieces) + excerpt[done:]


def _matched(pattern: str, text: str, start: int, end: int) -> Iterator[Hidden]:
    for found in regex.compile(pattern, regex.MULTILINE | regex.VERBOSE).finditer(text, start, end):
        for group in ("code", "syntax"):
            yield from (Hidden(*span, is_code=group == "code") for span in found.spans(group))


def _is_indented_paragraph(part: Part, text: str) -> bool:
    """Whether Markdown would take a block for code only by its indent."""
    is_fenced = text[part.start : part.end].lstrip(" \t>").startswith(("```", "~~~"))
    return part.kind is Kind.CODE_BLOCK and not is_fenced
