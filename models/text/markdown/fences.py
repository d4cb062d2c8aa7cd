"""Which fence of code is open at a line, found by searching for fences and without parsing."""

import heapq
import re
from collections.abc import Iterator
from typing import NamedTuple

from models.text.line_ends import line_start
from models.text.markdown.indents import CODE_INDENT, indent_of, is_indented, margin_of, unquoted
from models.text.markdown.leads import lead_of, words_start

SETTLED = 200  # characters above the cursor, from where on typing is expected

# Two patterns, since a search for one literal is far quicker than for either.
_RUNS = [re.compile(rf"({mark * 3}{mark}*)([^\r\n]*)(?:\r\n?|\n)?") for mark in "`~"]
_TILDES_OF_PLAIN_TEXT = re.compile(r"~++(?: *\r?\n\r?\n|[^\r\n]*~)")


class Fence(NamedTuple):
    """The opening fence of a block of code."""

    marks: str
    quotes: int = 0  # how many quotations it is in
    margin: int = 0  # of its list item


class _Turn(NamedTuple):
    """A place where a block starts or ends."""

    offset: int
    fence: Fence | None  # that is open after it


class FenceCache:
    """Finds the open fence in a text that is being edited, without searching from its start."""

    def __init__(self) -> None:
        self._known = _Turn(0, None)

    def fence_at(self, text: str, start: int) -> Fence | None:
        """The fence that is open at the start of a line."""
        settled = line_start(text, max(start - SETTLED, 0))
        offset, fence = self._known if self._known.offset <= settled else _Turn(0, None)
        self._known = _Turn(settled, fence_after(text, offset, settled, fence))
        return fence_after(text, settled, start, self._known.fence)

    def note_change(self, offset: int) -> None:
        """Forget what a change to the text from an offset on may have made untrue."""
        if offset <= self._known.offset:
            self._known = _Turn(0, None)


def fence_after(text: str, start: int, end: int, fence: Fence | None = None) -> Fence | None:
    """The fence that is open after some whole lines, given the one that is open before them."""
    for turn in _turns(text, start, end, fence):
        fence = turn.fence
    return fence


def block_end(text: str, start: int, end: int, fence: Fence) -> int:
    """Where the block that is open at `start` ends, or `end` if it goes on past that."""
    return next((turn.offset for turn in _turns(text, start, end, fence)), end)


def is_closing(line: str, marks: str) -> bool:
    """Whether a line, from after its indent, is the closing fence for some opening marks."""
    return line.startswith(marks) and not line.lstrip(marks[0]).strip()


def is_decoration(text: str, offset: int) -> bool:
    """Whether there are tildes at an offset that rule off plain text or set off its title."""
    return bool(_TILDES_OF_PLAIN_TEXT.match(text, offset))


def _turns(text: str, start: int, end: int, fence: Fence | None) -> Iterator[_Turn]:
    searches = (pattern.finditer(text, start, end) for pattern in _RUNS)
    for run in heapq.merge(*searches, key=re.Match.start):
        first = line_start(text, run.start())
        lead = text[first : run.start()]
        if lead and words_start(lead) < len(lead):
            continue
        if turn := _end_of_quotation(text, start, run.end(), fence):
            fence = None
            yield turn
        start = run.end()
        if fence is None:
            if fence := _opened_by(run, lead):
                yield _Turn(first, fence)
        elif _closes(fence, run, lead):
            fence = None
            yield _Turn(run.end(), None)
    if turn := _end_of_quotation(text, start, end, fence):
        yield turn


def _opened_by(run: re.Match[str], lead: str) -> Fence | None:
    marks, rest = run.groups()
    is_span = marks[0] == "`" and "`" in rest
    if is_span or is_decoration(run.string, run.start()):
        return None
    if not lead:  # as most are
        return Fence(marks)
    start, line = run.start() - len(lead), lead + marks
    if is_indented(run.string, start, line):
        return None
    return Fence(marks, lead.count(">"), margin_of(run.string, start, line))


def _closes(fence: Fence, run: re.Match[str], lead: str) -> bool:
    if lead.count(">") != fence.quotes or not is_closing(run[0], fence.marks):
        return False
    if not lead:
        return True
    is_too_deep = indent_of(unquoted(lead, fence.quotes)) >= fence.margin + CODE_INDENT
    return not (is_too_deep or lead_of(lead).bullet)


def _end_of_quotation(text: str, start: int, end: int, fence: Fence | None) -> _Turn | None:
    """The first line with too few quote marks for a quoted block, which ends there."""
    if not (fence and fence.quotes):
        return None
    outside = re.compile(rf"(?<![^\r\n])(?!(?<=\r)\n|(?:[ \t]*>){{{fence.quotes}}}|\Z)")
    found = outside.search(text, start, end)
    return _Turn(found.start(), None) if found else None
