"""Whether the cursor is in code, judged from the text before it, which may be half written."""

import re

from models.text.line_ends import line_start
from models.text.markdown.fences import Fence, fence_after
from models.text.markdown.indents import is_indented, is_indented_code
from models.text.markdown.leads import BULLET

LINK_JOINT = "]("  # between a link's text and its target
ANY_LETTER = "x"  # put at the cursor, so that what has just been closed is told from what is open

_BLOCK_START = re.compile(rf"\n[\s>]*?(?:\n|{BULLET}[ \t])")
_BACKTICKS = re.compile("`+")
_PLAINLY_OPENS = re.compile(r"(?<!\S)`+\w")
_OPEN_TARGET = re.compile(rf"{re.escape(LINK_JOINT)}[^)\s]*\Z")


def is_in_code_span(before: str) -> bool:
    """Whether a text ends in a span of code that has not been closed yet.

    The text may start inside a span or hold a stray backtick, so one that plainly opens a span,
    as in "run `make", is never taken to close one.
    """
    if "`" not in before:
        return False
    paragraph = _BLOCK_START.split(before)[-1]
    opening = None
    for run in _BACKTICKS.finditer(paragraph):
        if opening is None:
            is_escaped = paragraph.endswith("\\", 0, run.start())
            opening = None if is_escaped else run
        elif run[0] == opening[0]:
            opening = run if _plainly_opens(run) else None
    if opening is None:
        return False
    return _plainly_opens(opening) or "\n" not in paragraph[opening.end() :]


def looks_like_code(before: str) -> bool:
    """Whether a text ends in a span of code, a fenced block or any indented line."""
    start = line_start(before, len(before))
    return (
        is_indented(before, start, before[start:])
        or fence_after(before, 0, len(before)) is not None
        or is_in_code_span(before)
    )


def is_outside_prose(before: str, fence: Fence | None) -> bool:
    """Whether a letter after a text would be part of code or of a link's target.

    `fence` is the one that is open at the start of the last line, so the text need not be whole.
    """
    start = line_start(before, len(before))
    text = before + ANY_LETTER
    return (
        fence_after(text, start, len(text), fence) is not None
        or is_indented_code(text, start, text[start:])
        or is_in_code_span(text)
        or _OPEN_TARGET.search(before, start) is not None
    )


def _plainly_opens(run: re.Match[str]) -> bool:
    return bool(_PLAINLY_OPENS.match(run.string, run.start()))
