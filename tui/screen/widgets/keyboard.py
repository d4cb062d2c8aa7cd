"""The on-screen keyboard as lines. Nothing in it is told by colour alone."""

from itertools import chain

from rich.cells import set_cell_size, split_text

from core.switches.colours import Colours
from core.switches.grid import Grid, Spot
from core.switches.layout import CALL, SHIFT, ScreenKey
from core.talk.places import SENTENCES
from core.translation import tr
from tui.printable import on_one_line
from tui.screen.keymap import key_label
from tui.screen.styled_text import Line, StyledText, shorten
from tui.screen.switching import Pick, Switches
from tui.screen.widgets.key_sizes import RowSize, key_height, row_sizes

MARKS = (("●", "mark.first"), ("▲", "mark.second"))
GUTTER = 2
BACK = " ◂ "  # the way out of a row


def keyboard_lines(switches: Switches, width: int, height: int) -> list[Line]:
    """The rows of keys, for a screen of some size. For a pointer, they grow to fill it."""
    rows, scanner = switches.board()
    grows = switches.pointer.can_rest
    room = width - GUTTER - len(BACK) if isinstance(scanner, Grid) else width - 1
    tall = key_height(height) if grows else 1
    lines: list[Line] = []
    for y, size in enumerate(row_sizes(rows, room, grows=grows)):
        lines += _row_lines(switches, y, size, tall)
        # The words and the sentences keep their lines while they are missing, so nothing jumps.
        if switches.pages.is_main and (not rows[y] or rows[y][0].is_wide):
            lines += [[]] * tall * ((SENTENCES if y else 1) - len(rows[y]))
    return lines


def switch_hint(switches: Switches) -> Line:
    """What the switches do at this point of the scan."""
    scanner, names = switches.board().scanner, [key_label(key) for key in switches.keys]
    if switches.pages.is_paused:
        return [StyledText(f" {tr('Paused, so that you can look around')}", "alert")]
    if isinstance(scanner, Colours):
        spans: Line = []
        for name, (mark, role) in zip(names, MARKS, strict=True):
            spans += [StyledText(f" {name} ", "text"), StyledText(f" {mark} ", role)]
        return [*spans, StyledText(f"  {tr('Press the mark on your key')}", "faint")]
    if scanner is None:
        return [StyledText(f" {tr('Click a key, or rest the pointer on it')}", "faint")]
    if scanner.is_resting:
        return [StyledText(f" {tr('Resting. Press to go on, or twice to call')}", "alert")]
    stepping = "" if scanner.is_timed else f" {tr('{key} steps.', key=names.pop(0))}"
    key = " / ".join(names)
    if scanner.column is None:
        return [StyledText(f"{stepping} {tr('{key} chooses the row', key=key)}", "faint")]
    choosing = tr("{key} chooses the key. ◂ leaves the row", key=key)
    return [StyledText(f"{stepping} {choosing}", "faint")]


def _row_lines(switches: Switches, y: int, size: RowSize, tall: int) -> list[Line]:
    rows, scanner = switches.shown
    gutter = StyledText(" ", "bar")
    is_scanned = isinstance(scanner, Grid) and scanner.row == y and not scanner.is_resting
    if isinstance(scanner, Grid):
        gutter = StyledText("▶ ", "bar.alert") if is_scanned else StyledText("  ", "bar")
    keys = [
        _key_lines(switches, (y, x), key, size.widths[x], tall, size.is_tight)
        for x, key in enumerate(rows[y])
    ]
    lines = [
        [gutter, *chain.from_iterable(parts)]
        for first in range(0, len(keys), size.across)
        for parts in zip(*keys[first : first + size.across], strict=True)
    ]
    if is_scanned and isinstance(scanner, Grid) and scanner.column is not None:
        lines[-1].append(StyledText(BACK, "best" if scanner.is_on_way_out else "bar.key"))
    return lines


def _key_lines(
    switches: Switches, spot: Spot, key: ScreenKey, width: int, tall: int, is_tight: bool
) -> list[Line]:
    """A key's part of each of its lines. A tall key has a border, and its label in the middle."""
    mark, role = _mark_and_role(switches, spot, key)
    label = key.label.upper() if switches.pages.is_shifted and len(key.name) == 1 else key.label
    lead = (mark or " ") if is_tight else f"{mark} "
    inner = max(width - 1, 1)
    text = lead + shorten(on_one_line(label), inner - len(lead))
    faces = [""] * max(tall - 1, 1)
    faces[(len(faces) - 1) // 2] = text if tall == 1 or key.is_wide else text.strip().center(inner)
    pick, pointer = Pick(spot, switches), switches.pointer
    rested = round(inner * pointer.progress(switches.clock())) if spot == pointer.hovered else 0
    edge = StyledText(" " if tall == 1 else "│", "bar.faint", pick)
    lines = [
        [StyledText(filled, "selected", pick), StyledText(rest, role, pick), edge]
        for filled, rest in (split_text(set_cell_size(face, inner), rested) for face in faces)
    ]
    return lines if tall == 1 else [*lines, [StyledText("─" * inner + "┘", "bar.faint", pick)]]


def _mark_and_role(switches: Switches, spot: Spot, key: ScreenKey) -> tuple[str, str]:
    scanner = switches.shown.scanner
    mark, role = "", "bar.key" if key.name.startswith("pick_") else "bar"
    if isinstance(scanner, Colours):
        mark, role = MARKS[scanner.marks[spot]]
    elif scanner and not scanner.is_resting and scanner.row == spot[0]:
        role = "best" if scanner.column in (None, spot[1]) else role
    if key.name == SHIFT and switches.pages.is_shifted:
        role = "selected"
    elif role == "bar" and (spot == switches.pointer.hovered or key.name == CALL):
        role = "bar.alert"
    return mark, role
