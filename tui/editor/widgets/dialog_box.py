"""Laying a dialog out as lines."""

import textwrap

from rich.cells import cell_len

from tui.editor.dialog import Choice, Dialog, Prompt
from tui.editor.keymap import key_label
from tui.editor.text import wrapping
from tui.editor.widgets.canvas import Line, Span, shorten
from tui.editor.widgets.page import text_line
from tui.printable import printable

WIDEST_CHOICE = 38
MOST_COLUMNS = 5
_INDENT = Span("  ", "bar")


def dialog_lines(dialog: Dialog, width: int, height: int) -> list[Line]:
    close = " Esc Close "
    title = f" {shorten(dialog.title, width - len(close) - 6)} "
    rule = "─" * (width - cell_len(title) - len(close) - 2)
    lines = [
        [
            Span("─", "bar.faint"),
            Span(title, "bar.alert"),
            Span(rule, "bar.faint"),
            Span(close, "bar.key", lambda: None),
            Span("─", "bar.faint"),
        ]
    ]
    for paragraph in dialog.body:
        rows = textwrap.wrap(printable(paragraph), max(width - 4, 1)) or [""]
        lines += [[_INDENT, Span(row, "bar")] for row in rows]
    if isinstance(dialog, Prompt):
        lines.append(_field_line(dialog, max(width - 4, 2)))
    grid = _choice_grid(dialog, width - 2)
    room = max(height - len(lines) - 1, 1)
    first = max(dialog.highlighted // dialog.columns + 1 - room, 0)
    return [*lines, *grid[first : first + room], [Span("─" * width, "bar.faint")]]


def _field_line(prompt: Prompt, width: int) -> Line:
    field = prompt.field
    first = max(field.cursor - width, 0)
    while wrapping.x_of(field.text[first:], field.cursor - first) >= width:
        first += 1
    text = field.text[first : first + width].ljust(width)
    text = text[: wrapping.column_at(text, width)]
    start, end = field.selection
    return [_INDENT, *text_line(text, (start - first, end - first), field.cursor - first)]


def _choice_grid(dialog: Dialog, width: int) -> list[Line]:
    if not dialog.choices:
        return []
    needed = max(len(f" {key_label(c.key)} {c.label} {c.shortcut} ") for c in dialog.choices)
    cell = width if dialog.is_list else min(needed, WIDEST_CHOICE, width)
    dialog.columns = columns = max(min(width // max(cell, 1), MOST_COLUMNS), 1)
    cells = [
        _choice_spans(choice, cell, index == dialog.highlighted)
        for index, choice in enumerate(dialog.choices)
    ]
    return [
        [Span(" ", "bar"), *(span for spans in cells[first : first + columns] for span in spans)]
        for first in range(0, len(cells), columns)
    ]


def _choice_spans(choice: Choice, width: int, highlighted: bool) -> Line:
    key, shortcut = f" {key_label(choice.key)} ", f" {choice.shortcut} "
    room = width - len(key) - len(shortcut)
    label = shorten(choice.label, room)
    parts = {"bar.key": key, "bar": label + " " * (room - cell_len(label)), "bar.faint": shortcut}
    return [Span(text, "best" if highlighted else role, choice.run) for role, text in parts.items()]
