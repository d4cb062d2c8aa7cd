"""The listed words, each whole and with its key."""

from rich.cells import cell_len

from tui.printable import printable
from tui.screen.controller import Controller
from tui.screen.widgets.canvas import Line, Span, shorten

WIDEST_SLOT = 22
ONE_ROW_FROM = 70  # columns; with fewer, five words seldom fit in a row


def usual_rows(width: int) -> int:
    return 1 if width >= ONE_ROW_FROM else 2


def slot_widths(editor: Controller) -> list[int]:
    return [
        len(editor.keymap.label(f"pick_{n}")) + cell_len(printable(each.text)) + 3
        for n, each in enumerate(editor.suggestions, 1)
    ]


def suggestion_spans(editor: Controller, index: int, width: int) -> Line:
    """One listed word with its key, exactly `width` cells wide. An arrow marks a correction."""
    suggestion, action = editor.suggestions[index], f"pick_{index + 1}"
    key = f" {editor.keymap.label(action)}{'→' if suggestion.is_correction else ' '}"
    room = width - len(key)
    # Words that start alike are told apart by their ends.
    is_word = not suggestion.is_expansion
    word = shorten(suggestion.text[::-1], room)[::-1] if is_word else shorten(suggestion.text, room)
    roles = ("bar.key", "bar") if index else ("best", "best")
    pick = editor.handler(action)
    return [Span(key, roles[0], pick), Span(word + " " * (room - cell_len(word)), roles[1], pick)]


def list_lines(editor: Controller, width: int) -> list[Line]:
    """In the usual rows, or in one more if the words would not be whole."""
    needed = [need - 1 for need in slot_widths(editor)]  # the next key's space can serve for two
    fitting = [
        _rows(len(needed), across) for across in ((5, 3) if usual_rows(width) == 1 else (3, 2))
    ]
    is_usual = all(sum(min(needed[i], WIDEST_SLOT) for i in row) <= width for row in fitting[0])
    rows = fitting[not is_usual]
    usual = min(width // (5 if usual_rows(width) == 1 and is_usual else 3), WIDEST_SLOT)
    lines = []
    for row in rows:
        slots = _slots([needed[index] for index in row], usual, width)
        spans = (suggestion_spans(editor, i, slot) for i, slot in zip(row, slots, strict=True))
        lines.append([span for each in spans for span in each])
    return lines


def _rows(count: int, across: int) -> list[range]:
    return [range(first, min(first + across, count)) for first in range(0, count, across)]


def _slots(needed: list[int], usual: int, width: int) -> list[int]:
    """Slots keep their places, for the eye and the pointer, unless a long word needs the room."""
    slots = [min(max(need, usual), width) for need in needed]
    while sum(slots) > width:
        roomiest = max(range(len(slots)), key=lambda i: (max(slots[i] - needed[i], 0), slots[i]))
        slots[roomiest] -= 1
    return slots
