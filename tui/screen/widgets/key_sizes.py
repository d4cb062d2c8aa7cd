"""How large the keys of the on-screen keyboard are."""

from itertools import zip_longest
from typing import NamedTuple

from rich.cells import cell_len

from core.switches.layout import Rows, ScreenKey
from tui.printable import printable
from tui.screen.dialog_keys import CHOICE, CHOICES_ACROSS
from tui.screen.styled_text import squeezed

# Cells that a key takes if there is room, so that keys keep their places.
LETTER_WIDTH, WORD_WIDTH, CHOICE_WIDTH = 10, 15, 18
PADDING = 2  # cells at least: a mark or a space before the label, and a gap after it
MOST_LINES, OTHER_LINES = 12, 5  # of a keyboard, and of the text and status that it must leave
TALLEST = 5  # lines


class RowSize(NamedTuple):
    """The layout of one row."""

    widths: list[int]
    across: int  # keys on a line
    is_tight: bool  # there is no room for a space after each mark


def key_height(screen_height: int) -> int:
    """The lines that each key can have. It is the same on every page of keys."""
    return min(max((screen_height - OTHER_LINES) // MOST_LINES, 1), TALLEST)


def row_sizes(rows: Rows, room: int, *, grows: bool) -> list[RowSize]:
    """Each row's layout. The rows of a block share their columns."""
    block = [_needs(row) for row in rows if row and row[0].is_in_block]
    columns = [max(column) for column in zip_longest(*block, fillvalue=0)]
    in_block = _on_one_line(columns, LETTER_WIDTH, room, grows)
    return [in_block if row and row[0].is_in_block else _size(row, room, grows) for row in rows]


def _size(row: list[ScreenKey], room: int, grows: bool) -> RowSize:
    if not row or row[0].is_wide:
        return RowSize([room] * len(row), 1, is_tight=False)
    needs = _needs(row)
    if row[0].name.startswith(CHOICE) and sum(needs) > room:
        across = CHOICES_ACROSS // 2 if max(needs) <= room // 2 else 1
        return RowSize([room // across] * len(row), across, max(needs) >= room // across)
    if row[0].name.startswith(CHOICE):
        return _on_one_line(needs, CHOICE_WIDTH, room, grows)
    has_marks = any(len(key.name) == 1 for key in row)
    return _on_one_line(needs, LETTER_WIDTH if has_marks else WORD_WIDTH, room, grows)


def _on_one_line(needs: list[int], usual: int, room: int, grows: bool) -> RowSize:
    is_tight = sum(needs) + len(needs) > room
    needs = needs if is_tight else [need + 1 for need in needs]
    usual = room // max(len(needs), 1) if grows else usual
    widths = squeezed([max(need, usual) for need in needs], needs, max(room, len(needs)))
    return RowSize(widths, max(len(needs), 1), is_tight)


def _needs(row: list[ScreenKey]) -> list[int]:
    return [max(cell_len(printable(key.label)), 1) + PADDING for key in row]
