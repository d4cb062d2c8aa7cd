"""Rows of text as lines, with the cursor, the selection, doubtful words and ghost text."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from models.text.tokens import fold
from tui.printable import on_one_line
from tui.screen.controller import Controller
from tui.screen.styled_text import Line, StyledText
from tui.screen.text import wrapping
from tui.screen.text.buffer import Buffer
from tui.screen.text.wrapping import WrappedRow

LEFT_MARGIN = 2
_MARGIN = StyledText(" " * LEFT_MARGIN, "text")


def row_line(
    controller: Controller, row: WrappedRow, underlined: Sequence[tuple[int, int]]
) -> Line:
    """One row of a controller's text. `underlined` are spans of the whole text."""
    buffer = controller.buffer
    text = buffer.text[row.start : row.end]
    start, end = (offset - row.start for offset in buffer.selection)
    doubts = tuple(
        (a - row.start, b - row.start) for a, b in underlined if a < row.end and b > row.start
    )
    if not row.holds(buffer.cursor):
        if end <= 0 or start > len(text) or start == end:
            return _quiet_line(text, doubts)
        shown = f"{text} " if row.ends_line else text  # a selected line end takes a cell
        return [_MARGIN, *text_line(shown, (start, end), None, doubts)]
    column = _cursor_column(buffer, row)
    # Ghost text goes over blank cells only: it never hides or moves real words.
    ghost = "" if buffer.text[buffer.cursor : row.end].strip() else _ghost_text(controller)
    if not ghost:
        return [_MARGIN, *text_line(text, (start, end), column, doubts)]
    typed = _quiet_line(text[:column].ljust(column), doubts)
    return [*typed, StyledText(ghost[0], "cursor"), StyledText(ghost[1:], "ghost")]


def cursor_cell(buffer: Buffer, rows: Sequence[WrappedRow]) -> tuple[int, int] | None:
    """The x and y of the cursor among some rows, if one of them holds it."""
    for y, row in enumerate(rows):
        if row.holds(buffer.cursor):
            text = buffer.text[row.start : row.end]
            return LEFT_MARGIN + wrapping.x_of(f"{text} ", _cursor_column(buffer, row)), y
    return None


def text_line(
    text: str,
    selection: tuple[int, int] = (0, 0),
    cursor: int | None = None,
    doubts: Sequence[tuple[int, int]] = (),
) -> Line:
    """One row of text. The cursor may stand just past its end."""
    if cursor is not None and cursor >= len(text):
        text = text.ljust(cursor + 1)

    def role(glyph: wrapping.Glyph) -> str:
        if glyph.start == cursor:
            return "cursor"
        if selection[0] <= glyph.start < selection[1]:
            return "selected"
        return "doubt" if doubts and any(a <= glyph.start < b for a, b in doubts) else "text"

    return [
        StyledText("".join(glyph.shown for glyph in run), name)
        for name, run in groupby(wrapping.glyphs(text), role)
    ]


@lru_cache(maxsize=512)
def _quiet_line(text: str, doubts: tuple[tuple[int, int], ...]) -> Line:
    is_plain = wrapping.is_plain(text) and not doubts
    return [_MARGIN, *([StyledText(text, "text")] if is_plain else text_line(text, doubts=doubts))]


def _ghost_text(controller: Controller) -> str:
    """What accepting the best word would add, or an arrow to it if it would respell."""
    if controller.notices.dialog or not (controller.settings.ghost_text and controller.suggestions):
        return ""
    best, phrase = controller.suggestions[0], controller.phrase
    place, planner = controller.buffer.place, controller.document.planner
    if phrase and controller.is_at_cursor(phrase):
        edit = planner.take_phrase(place, phrase)
    else:
        edit = planner.take(place, best)
    typed = place.text[edit.start : place.cursor]
    if place.space_owed:
        typed += " "
    written = edit.text[: edit.cursor - edit.start]
    goes_on = fold(written).startswith(fold(typed))
    return on_one_line(written[len(typed) :] if goes_on else f" → {best.text}")


def _cursor_column(buffer: Buffer, row: WrappedRow) -> int:
    """The cursor is shown after an automatic space, though that is not written yet."""
    column = buffer.cursor - row.start
    is_before_blank = buffer.cursor == row.end or buffer.text[buffer.cursor] == " "
    return column + 1 if buffer.caret.space_owed and is_before_blank else column
