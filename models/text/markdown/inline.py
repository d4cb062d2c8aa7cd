"""What is not prose in some blocks: code, link targets and tags."""

import re
from collections.abc import Iterable, Iterator

from models.text.markdown.parts import PROSE_KINDS, Part

_MAY_HOLD_SPAN = re.compile(r"[`<]|\]\(")
# Blanked, so that a span may go on over a line break and offsets stay as they are.
_BETWEEN_LINES = re.compile(r"[\r\n][\s>]*")


def non_prose(text: str, blocks: Iterable[Part]) -> Iterator[Part]:
    """Those of a text's blocks that hold no prose, and such spans of the others, in order."""
    from models.text.markdown.parser import inline_parts  # slow to import

    for block in blocks:
        if block.kind not in PROSE_KINDS:
            yield block
        elif _MAY_HOLD_SPAN.search(text, block.start, block.end):
            joined = _BETWEEN_LINES.sub(_blank, text[block.start : block.end])
            for span in inline_parts(joined):
                yield Part(span.kind, block.start + span.start, block.start + span.end)


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])
