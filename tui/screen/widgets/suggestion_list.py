"""The listed words, each whole and with its key."""

from rich.cells import cell_len, set_cell_size

from tui.printable import on_one_line, printable
from tui.screen.controller import Controller
from tui.screen.styled_text import Line, StyledText, shorten, squeezed
from tui.screen.widgets.bars import offer_row

WIDEST_SLOT = 22
ONE_ROW_FROM = 70  # columns; with fewer, five words seldom fit in a row


def usual_rows(width: int) -> int:
    """The rows that the list has to itself on a screen so wide."""
    return 1 if width >= ONE_ROW_FROM else 2


def slot_widths(controller: Controller) -> list[int]:
    """The cells that each listed word needs, with its key."""
    return [
        len(controller.keymap.label(f"pick_{n}")) + cell_len(printable(each.text)) + 3
        for n, each in enumerate(controller.suggestions, 1)
    ]


def suggestion_spans(controller: Controller, index: int, width: int) -> Line:
    """One listed word with its key, exactly `width` cells wide. An arrow marks a correction."""
    suggestion, action = controller.suggestions[index], f"pick_{index + 1}"
    key = f" {controller.keymap.label(action)}{'→' if suggestion.is_correction else ' '}"
    room = width - len(key)
    word = _shortened(on_one_line(suggestion.text), room, keeps_start=suggestion.is_expansion)
    roles = ("bar.key", "bar") if index else ("best", "best")
    pick = controller.handler(action)
    return [
        StyledText(key, roles[0], pick),
        StyledText(word + " " * (room - cell_len(word)), roles[1], pick),
    ]


def _shortened(text: str, room: int, *, keeps_start: bool) -> str:
    """Words and texts that start alike are told apart by their ends."""
    if cell_len(printable(text)) <= room:
        return printable(text)
    start = set_cell_size(printable(text), room // 2) if keeps_start else ""
    return start + shorten(text[::-1], room - cell_len(start))[::-1]


def list_lines(controller: Controller, width: int) -> list[Line]:
    """The list in its usual rows, or in one more if the words would not be whole."""
    # A word needs no space after it, since the next key starts with one.
    needed = [need - 1 for need in slot_widths(controller)]
    usual_across, fewer_across = (5, 3) if usual_rows(width) == 1 else (3, 2)
    rows = _rows(len(needed), usual_across)
    fits = all(sum(min(needed[i], WIDEST_SLOT) for i in row) <= width for row in rows)
    if not fits:
        rows = _rows(len(needed), fewer_across)
    usual = min(width // (usual_across if fits else 3), WIDEST_SLOT)
    lines = []
    for row in rows:
        slots = _slots([needed[index] for index in row], usual, width)
        line: Line = []
        for index, slot in zip(row, slots, strict=True):
            line += suggestion_spans(controller, index, slot)
        lines.append(line)
    return lines


def hint_lines(controller: Controller, width: int) -> list[Line]:
    """For a list of replacements, a row for each that sounds or looks like another word."""
    lines = []
    is_replacing = controller.document.proofer.listed_doubt
    for n, each in enumerate(controller.suggestions if is_replacing else [], 1):
        if (described := controller.speaker.with_hint(each.text)) != each.text:
            lines.append(offer_row(controller, f"pick_{n}", described, width))
    return lines


def _rows(count: int, across: int) -> list[range]:
    return [range(first, min(first + across, count)) for first in range(0, count, across)]


def _slots(needed: list[int], usual: int, width: int) -> list[int]:
    """Slots keep their places, for the eye and the pointer, unless a long word needs the room."""
    return squeezed([min(max(need, usual), width) for need in needed], needed, width)
