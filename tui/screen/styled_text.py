"""Lines of styled, clickable text. All that is painted is made of them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from rich.cells import cell_len, set_cell_size, split_text

from tui.printable import printable

if TYPE_CHECKING:  # slow to import
    from rich.style import Style


@dataclass(frozen=True)
class StyledText:
    """A piece of a line, with a role in the palette or a style, and what a click on it runs."""

    text: str  # never markup
    role: "str | Style"
    click: Callable[[], object] | None = field(default=None, compare=False)


Line = list[StyledText]


def width_of(line: Line) -> int:
    """The cells that a line takes."""
    return sum(cell_len(printable(span.text)) for span in line)


def shorten(text: str, width: int) -> str:
    """A text made printable, and cut to so many cells with an ellipsis."""
    text = printable(text)
    return text if cell_len(text) <= width else set_cell_size(text, max(width - 1, 0)) + "…"


def spread(left: Line, right: Line, width: int) -> Line:
    """One line with a part at each edge."""
    return [*left, StyledText(" " * (width - width_of(left + right)), "text"), *right]


def squeezed(widths: list[int], needed: list[int], room: int) -> list[int]:
    """Widths cut down to fit in a row: first those with cells to spare, and then the widest."""
    widths = list(widths)
    while sum(widths) > room:
        roomiest = max(range(len(widths)), key=lambda i: (max(widths[i] - needed[i], 0), widths[i]))
        widths[roomiest] -= 1
    return widths


def overlay(line: Line, x: int, patch: Line) -> Line:
    """`line` with `patch` drawn over it from cell `x`."""
    end = x + width_of(patch)
    left, right = [], []
    at = 0
    for span in [*line, StyledText(" " * end, "text")]:
        text = printable(span.text)
        width = cell_len(text)
        if at < x:
            left.append(StyledText(set_cell_size(text, min(width, x - at)), span.role))
        if at + width > end:
            right.append(StyledText(split_text(text, max(end - at, 0))[1], span.role))
        at += width
    return [*left, *patch, *right]
