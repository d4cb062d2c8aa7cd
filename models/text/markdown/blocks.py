"""The blocks of a text, or of a stretch of a long one, at any depth of lists and quotations."""

import re
from collections.abc import Iterator

from models.text.line_ends import line_starts
from models.text.markdown.fences import Fence, block_end, fence_after
from models.text.markdown.leads import as_list_items, lead_of
from models.text.markdown.parts import Kind, Part

CONTEXT = 2000  # characters parsed on either side of a stretch, at least
REACH = 8000  # characters further back, in which a line outside all lists is looked for

_KINDS = {
    "paragraph_open": Kind.PARAGRAPH,
    "heading_open": Kind.HEADING,
    "tr_open": Kind.TABLE_ROW,
    "fence": Kind.CODE_BLOCK,
    "code_block": Kind.CODE_BLOCK,
    "definition": Kind.LINK_DEFINITION,
}
# Where parsing may start, best first: an unindented line below an empty one, an unindented line,
# and any line. Each matches up to the last such place.
_STARTS = [
    re.compile(rf"(?s:.*){place}") for place in (r"\n[ \t\r]*\n(?=\S)", r"[\r\n](?=\S)", r"[\r\n]")
]
_LONE_HYPHEN = re.compile(r"[\s>]*-\s*")


def blocks_around(text: str, start: int, end: int) -> Iterator[Part]:
    """The blocks that overlap a stretch. Only the text near it is parsed, so a long one is cut."""
    first = _parsing_start(text, start - CONTEXT)
    last = min(end + CONTEXT, len(text))
    for block in blocks_of(text, first, last, fence_after(text, 0, first)):
        if block.start < end and start < block.end:
            yield block


def blocks_of(text: str, start: int, end: int, fence: Fence | None = None) -> Iterator[Part]:
    """The blocks of some lines, in order, given the fence that is open before them."""
    from models.text.markdown.parser import block_tokens  # slow to import

    if fence:
        code = Part(Kind.CODE_BLOCK, start, block_end(text, start, end, fence))
        start = code.end
        yield code
    lines = text[start:end]
    starts = [*line_starts(lines), len(lines)]
    for token in block_tokens(as_list_items(lines)):
        if token.type not in _KINDS or token.map is None:
            continue
        top, bottom = token.map
        is_list = token.type == "code_block" and lead_of(token.content).bullet
        is_above_bullet = token.type == "heading_open" and _LONE_HYPHEN.fullmatch(
            lines, starts[bottom - 1], starts[bottom]
        )
        kind = Kind.PARAGRAPH if is_list or is_above_bullet else _KINDS[token.type]
        yield Part(kind, start + starts[top], start + starts[bottom])


def is_fresh_start(above: str, line: str) -> bool:
    """Whether a line is in no block that began above it, unless that is fenced."""
    return not above.strip() and bool(line[:1].strip())


def _parsing_start(text: str, offset: int) -> int:
    """A place at or before an offset, from which parsing finds what it would in the whole text."""
    if offset <= 0:
        return 0
    earliest = max(offset - REACH, 0)
    for pattern in _STARTS:
        if found := pattern.match(text, earliest, offset):
            return found.end()
        if not earliest:
            break
    return earliest
