"""Markdown's fenced blocks of code, as in CommonMark's section 4.5, at any depth of a list."""

import heapq
import re
from collections.abc import Iterator

from models.text.tokens import line_start

# Two patterns, since a search for one literal is far quicker than for either.
_RUNS = re.compile(r"(````*)([^\r\n]*)"), re.compile(r"(~~~~*)([^\r\n]*)")
_LEAD = re.compile(r"[ \t]*(?P<item>(?:[-*+]|\d{1,9}[.)])[ \t]+)?")
# In plain text and reStructuredText, tildes above an empty line are a rule or underline a title.
_RULE = re.compile(r"~+ *\r?\n\r?\n")


def fence_after(text: str, start: int, end: int, fence: str = "") -> str:
    """The fence that is open after some whole lines, given the one before them. "" is none."""
    return [fence, *(after for _, _, after in _changes(text, start, end, fence))][-1]


def fenced_spans(text: str, start: int, end: int, fence: str = "") -> Iterator[tuple[int, int]]:
    """The blocks among some lines, with their fences, given the one that is open before them."""
    opened = start if fence else None
    for first, last, after in _changes(text, start, end, fence):
        if opened is not None:
            yield opened, last
        opened = first if after else None
    if opened is not None:
        yield opened, end


def _changes(text: str, start: int, end: int, fence: str) -> Iterator[tuple[int, int, str]]:
    """The span of each fence that opens or closes a block, and what is open after it."""
    searches = (each.finditer(text, start, end) for each in _RUNS)
    for run in heapq.merge(*searches, key=re.Match.start):
        marks, rest = run.groups()
        if not (lead := _LEAD.fullmatch(text, line_start(text, run.start()), run.start())):
            continue
        closes = fence and marks.startswith(fence) and not (rest.strip() or lead["item"])
        is_inline = marks[0] in rest  # a span of code, or a title between tildes
        opens = not (fence or is_inline or _RULE.match(text, run.start()))
        if opens or closes:
            fence = marks if opens else ""
            yield *run.span(), fence
