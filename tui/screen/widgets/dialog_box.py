"""Laying a dialog out as lines."""

import re
import textwrap
from collections.abc import Callable, Sequence
from itertools import chain

from rich.cells import cell_len

from core.translation import tr
from tui.printable import printable
from tui.screen.dialog import Choice, Dialog, Menu, Prompt, SearchList
from tui.screen.keymap import key_label
from tui.screen.styled_text import Line, StyledText, shorten, width_of
from tui.screen.text import wrapping
from tui.screen.widgets.text_rows import text_line

WIDEST_CHOICE = 38
MENU_CELL = 24  # columns, of which two fit in the narrowest screen
MOST_COLUMNS = 5
Press = Callable[[str], Callable[[], object]]
_COLUMN = re.compile(r".*  (?=\S)")  # where the last column of a table starts
_INDENT = StyledText("  ", "bar")


def dialog_lines(
    dialog: Dialog, width: int, height: int, press: Press, *, has_choices: bool
) -> list[Line]:
    """A dialog between two rules. What does not fit scrolls.

    `press` gives what a click must run to press a key in it.
    """
    lines: list[Line] = []
    for paragraph in dialog.body:
        column = _COLUMN.match(paragraph)
        indent = " " * column.end() if column and column.end() < width // 2 else ""
        rows = textwrap.wrap(printable(paragraph), max(width - 4, 1), subsequent_indent=indent)
        lines += [[_INDENT, StyledText(row, "bar")] for row in rows or [""]]
    pinned: list[Line] = []  # above what scrolls
    if isinstance(dialog, Prompt):
        is_search = isinstance(dialog, SearchList)
        (pinned if is_search else lines).append(_field_line(dialog, max(width - 4, 2)))
        if is_search and not dialog.choices:
            lines.append([_INDENT, StyledText(tr("Nothing is found"), "bar.faint")])
    if has_choices and dialog.choices:
        lines += (_choice_list if dialog.is_list else _choice_grid)(dialog, width - 1)
    room = max(height - 2 - len(pinned), 1)
    focus = focus_of(lines)
    dialog.scroll_to_fit(len(lines), room, focus[1] if focus else None)
    top = dialog.top
    close = StyledText(f" Esc {tr('Close')} ", "bar.key", dialog.on_close)
    above = [StyledText(f" ↑ {tr('More')} ", "bar.key", press("pageup"))] if top else []
    below = (
        [StyledText(f" ↓ {tr('More')} ", "bar.key", press("pagedown"))]
        if top + room < len(lines)
        else []
    )
    title = f" {shorten(dialog.title, width - width_of([*above, close]) - 5)} "
    return [
        _rule([StyledText(title, "bar.alert")], [*above, close], width),
        *pinned,
        *lines[top : top + room],
        _rule([], below, width),
    ]


def focus_of(lines: Sequence[Line]) -> tuple[int, int] | None:
    """Where the cursor of a prompt is, or else the highlighted choice."""
    for y, line in enumerate(lines):
        for index, span in enumerate(line):
            if span.role == "cursor":
                return width_of(line[:index]), y
            if span.role == "best":
                return width_of(line[:index]) + 1, y  # past its leading space
    return None


def _rule(left: Line, right: Line, width: int) -> Line:
    dash = StyledText("─", "bar.faint")
    return [
        dash,
        *left,
        StyledText("─" * (width - width_of(left + right) - 2), "bar.faint"),
        *right,
        dash,
    ]


def _field_line(prompt: Prompt, width: int) -> Line:
    field = prompt.field
    first = max(field.cursor - width, 0)
    while wrapping.x_of(field.text[first:], field.cursor - first) >= width:
        first += 1
    text = field.text[first : first + width].ljust(width)
    text = text[: wrapping.column_at(text, width)]
    start, end = field.selection
    return [_INDENT, *text_line(text, (start - first, end - first), field.cursor - first)]


def _choice_list(dialog: Dialog, width: int) -> list[Line]:
    """A choice a line, but for buttons, which share lines."""
    rows: list[range] = []
    lines: list[Line] = []
    for index, choice in enumerate(dialog.choices):
        cell = len(f" {key_label(choice.key):1} {choice.label} ") if choice.is_button else width
        spans = _choice_spans(choice, cell, index == dialog.highlighted)
        if lines and width_of(lines[-1]) + cell <= width + 1:
            rows[-1] = range(rows[-1].start, index + 1)
            lines[-1] += spans
        else:
            rows.append(range(index, index + 1))
            lines.append([StyledText(" ", "bar"), *spans])
    dialog.note_rows(rows)
    return lines


def _choice_grid(dialog: Dialog, width: int) -> list[Line]:
    """Choices in rows of equal cells."""
    is_menu = isinstance(dialog, Menu)
    needed = max(len(f" {key_label(c.key):1} {c.label} {c.shortcut} ") for c in dialog.choices)
    # In a menu, a long listed word must not cost every row a column.
    needed = MENU_CELL if is_menu else min(needed, WIDEST_CHOICE)
    columns = max(min(width // needed, MOST_COLUMNS), 1)
    cell = min(needed, width)
    count = len(dialog.choices)
    rows = [range(start, min(start + columns, count)) for start in range(0, count, columns)]
    dialog.note_rows(rows)
    lines: list[Line] = []
    for row in rows:
        cells = (_choice_spans(dialog.choices[n], cell, n == dialog.highlighted) for n in row)
        lines.append([StyledText(" ", "bar"), *chain(*cells)])
    return lines


def _choice_spans(choice: Choice, width: int, highlighted: bool) -> Line:
    key, shortcut = f" {key_label(choice.key):1} ", f" {choice.shortcut} "
    if len(key + choice.label + shortcut) > width:
        shortcut = " "
    room = width - len(key) - len(shortcut)
    label = shorten(choice.label, room)
    parts = {"bar.key": key, "bar": label + " " * (room - cell_len(label)), "bar.faint": shortcut}
    return [
        StyledText(text, "best" if highlighted else role, choice.run)
        for role, text in parts.items()
    ]
