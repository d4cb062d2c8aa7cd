"""The on-screen keyboard as lines. Nothing in it is told by colour alone."""

from rich.cells import cell_len, set_cell_size

from core.conversation import SENTENCES
from core.switches.colours import Colours
from core.switches.grid import Grid, Spot
from core.switches.layout import SHIFT, Key
from tui.printable import printable
from tui.screen.keymap import key_label
from tui.screen.switching import Pick, Switches
from tui.screen.widgets.canvas import Line, Span, shorten

MARKS = (("●", "mark.first"), ("▲", "mark.second"))
GUTTER = 2
BACK = " ◂ "  # the way out of a row
LETTER_WIDTH, WORD_WIDTH = 8, 15  # so that keys keep their places


def keyboard_lines(switches: Switches, width: int, is_steady: bool) -> list[Line]:
    """With `is_steady`, a row keeps its lines though it is empty for now."""
    rows, scanner = switches.board()
    lines: list[Line] = []
    for y, row in enumerate(rows):
        is_scanned = isinstance(scanner, Grid) and scanner.row == y and not scanner.is_resting
        is_inside = is_scanned and isinstance(scanner, Grid) and scanner.column is not None
        room = width - GUTTER - len(BACK)
        parts = (
            [[(x, key)] for x, key in enumerate(row)]
            if row and row[0].is_wide
            else [[*enumerate(row)]]
        )
        if is_steady and y and (not row or row[0].is_wide):
            lines += [[]] * (SENTENCES - len(row))
        for part in parts if row or (is_steady and not y) else ():
            line = [Span("▶ " if is_scanned else "  ", "bar.alert")]
            for (x, key), cell in zip(
                part,
                _widths([key for _, key in part], room, 2 + isinstance(scanner, Colours)),
                strict=True,
            ):
                line += _key_spans(switches, scanner, (y, x), key, cell)
            if is_inside and part is parts[-1] and isinstance(scanner, Grid):
                line.append(Span(BACK, "best" if scanner.column == len(row) else "bar.key"))
            lines.append(line)
    return lines


def switch_hint(switches: Switches) -> Line:
    scanner, names = switches.board()[1], [key_label(key) for key in switches.keys]
    if isinstance(scanner, Colours):
        marks = zip(names, MARKS, strict=True)
        spans = [
            s
            for name, (mark, role) in marks
            for s in (Span(f" {name} ", "text"), Span(f" {mark} ", role))
        ]
        return [*spans, Span("  Press the mark on your key, until it is chosen", "faint")]
    if scanner is None:
        return [Span(" Click a key, or rest the pointer on it", "faint")]
    if scanner.is_resting:
        return [Span(" Resting. Press a switch to go on", "alert")]
    chosen = "the row" if scanner.column is None else f"the key, or{BACK}to leave the row"
    stepping = "" if scanner.is_timed else f" {names.pop(0)} steps."
    return [Span(f"{stepping} {' or '.join(names)} chooses {chosen}", "faint")]


def _widths(keys: list[Key], room: int, padding: int) -> list[int]:
    if not keys or keys[0].is_wide:
        return [room] * len(keys)
    needed = [cell_len(printable(key.label)) + padding for key in keys]
    usual = (
        LETTER_WIDTH if min(needed) <= 4 and not keys[0].name.startswith("pick_") else WORD_WIDTH
    )
    if keys[0].name.startswith("choice "):
        usual = 18
    widths = [max(need, usual) for need in needed]
    while sum(widths) > max(room, len(keys)):
        widths[max(range(len(keys)), key=lambda i: (max(widths[i] - needed[i], 0), widths[i]))] -= 1
    return widths


def _key_spans(
    switches: Switches, scanner: Grid | Colours | None, spot: Spot, key: Key, width: int
) -> Line:
    mark, role = "", "bar.key" if key.name.startswith("pick_") else "bar"
    if isinstance(scanner, Colours):
        mark, role = MARKS[scanner.marks[spot]]
    elif scanner and not scanner.is_resting and scanner.row == spot[0]:
        role = "best" if scanner.column in (None, spot[1]) else role
    if spot == switches.pointer.hovered or (key.name == SHIFT and switches.is_shifted):
        role = "selected"
    label = key.label.upper() if switches.is_shifted and not key.name[1:] else key.label
    text = set_cell_size(f"{mark} {shorten(label, width - 2 - len(mark))}", max(width - 1, 1))
    pick = Pick(spot, switches)
    return [Span(text, role, pick), Span(" ", "bar", pick)]
