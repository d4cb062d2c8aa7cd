"""The on-screen keyboard at work: which keys it has now, and what choosing one does."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from core.offer import Offer
from core.switches.chances import KeyChances
from core.switches.colours import Colours
from core.switches.grid import Grid, ScanTiming, Spot
from core.switches.layout import SHIFT, Rows
from core.switches.pointer import Cell, Pointer
from core.switches.presses import Presses
from core.user.settings import Settings
from models.errors import ForewordError
from models.language import Language
from tui.screen.dialog import Dialog
from tui.screen.dialog_keys import CHOICE, NEXT_PAGE, dialog_rows
from tui.screen.keymap import Keymap, checked_key
from tui.screen.notices import Notices
from tui.screen.open_document import OpenDocument
from tui.screen.text.buffer import Buffer, Revision

MOUSE_BUTTONS = ("mouse1", "mouse2", "mouse3")
POINTER_DWELL_MS = 1000  # where there is no other way to choose


class Host(Protocol):
    """The mode that an on-screen keyboard types into."""

    document: OpenDocument
    notices: Notices
    keymap: Keymap

    @property
    def language(self) -> Language: ...
    @property
    def offer(self) -> Offer: ...
    def keyboard(self) -> Rows: ...
    def enter(self, key: str, character: str | None, action: str | None) -> None: ...
    def perform(self, action: Callable[[], object]) -> None: ...


@dataclass(frozen=True)
class Pick:
    """What a click on a key runs. It must not close an open question, as other clicks do."""

    spot: Spot
    switches: "Switches" = field(compare=False)

    def __call__(self, cell: Cell = (0, 0)) -> None:
        self.switches.click(self.spot, cell)


class ShownKeys(NamedTuple):
    """The keys on show, and the scan of them. A pointer alone has no scan."""

    rows: Rows
    scanner: Grid | Colours | None


class Switches:
    """Turns the presses of switches, and the pointer, into keys for a host."""

    def __init__(self, host: Host, settings: Settings) -> None:
        self._host = host
        self._settings = settings
        self.clock: Callable[[], float] = time.monotonic
        self.keys = switch_keys(settings)
        self.is_shifted = False
        self.is_users_choice = False  # a key is being chosen as the settings say, not by a helper
        self._chances = KeyChances()
        self._page = 0
        self._board = ShownKeys([], None)
        self._scanned: tuple[Buffer, Revision] | None = None  # the text that the scan began on
        dwell_ms = settings.dwell_ms or (POINTER_DWELL_MS if settings.switches == "pointer" else 0)
        self._presses = Presses(settings.bounce_ms / 1000)
        self.pointer = Pointer(dwell_ms / 1000, settings.bounce_ms / 1000)

    def board(self) -> ShownKeys:
        """The keys, and the scan of them, which starts again whenever they or the text change."""
        host = self._host
        dialog, buffer = host.notices.dialog, host.document.buffer
        rows = dialog_rows(dialog, host.language, self._page) if dialog else host.keyboard()
        if rows != self._board.rows or (buffer, buffer.revision) != self._scanned:
            self._scanned = buffer, buffer.revision
            self._board = ShownKeys(rows, self._new_scanner(rows, dialog))
        return self._board

    def press(self, key: str, character: str | None, when: float) -> bool:
        """Act on a key if it is a switch, and say whether it is."""
        names = ("space" if character == " " else key, character)
        name = next((each for each in self.keys if each in names), None)
        if name is None:
            return False
        self._act_on(self._presses.key(name, when, can_repeat=name not in MOUSE_BUTTONS))
        return True

    def hover(self, spot: Spot | None, cell: Cell) -> None:
        """Note that the pointer has moved onto a key, or off them all."""
        self.pointer.move(spot, cell, self.clock())

    def click(self, spot: Spot, cell: Cell) -> None:
        """Choose the key that was clicked, unless the click is a bounce."""
        if self.pointer.click(spot, cell, self.clock()):
            self._choose(spot, is_users=self._settings.switches == "pointer")

    def tick(self) -> bool:
        """Move on with the time, and say whether anything has changed. Call this often."""
        now = self.clock()
        if pressed := self._presses.tick(now):
            self._act_on(pressed)
            return True
        if spot := self.pointer.tick(now):
            self._choose(spot)
            return True
        scanner = self._board.scanner
        return bool(scanner and not self._presses.is_in_doubt and scanner.tick(now))

    def _choose(self, spot: Spot, *, is_users: bool = True) -> None:
        self.is_users_choice = is_users
        try:
            self._run(spot)
        finally:
            self.is_users_choice = False

    def _run(self, spot: Spot) -> None:
        y, x = spot
        rows = self.board().rows
        if y >= len(rows) or x >= len(rows[y]):
            return
        host, name, was_shifted = self._host, rows[y][x].name, self.is_shifted
        dialog = host.notices.dialog
        self._scanned = None
        self.is_shifted = name == SHIFT and not was_shifted
        self._page = self._page + 1 if name == NEXT_PAGE else 0
        if dialog and name.startswith(CHOICE):
            host.perform(dialog.choices[int(name.removeprefix(CHOICE))].run)
        elif len(name) == 1:
            letter = host.language.capitalized(name) if was_shifted else name
            host.enter(letter, letter, None)
        elif name not in (SHIFT, NEXT_PAGE):
            host.enter(name, None, name if name in host.keymap.actions else None)

    def _act_on(self, pressed: list[str]) -> None:
        for name in pressed:
            scanner = self.board().scanner
            if scanner and (spot := scanner.press(self.keys.index(name), self.clock())):
                self._choose(spot)

    def _new_scanner(self, rows: Rows, dialog: Dialog | None) -> Grid | Colours | None:
        settings = self._settings
        if settings.switches == "colours":
            return Colours(self._chances.of(rows, None if dialog else self._host.offer))
        if not self.keys:
            return None
        step, first_step = settings.step_ms / 1000, settings.first_step_ms / 1000
        timing = ScanTiming(step, first_step, settings.row_rounds, settings.rest_rounds)
        return Grid([len(row) for row in rows], timing, self.clock())


def switch_keys(settings: Settings) -> list[str]:
    """The keys and mouse buttons that are switches, or an error if they could not work."""
    keys = [
        key if key in MOUSE_BUTTONS else checked_key(key, "switch_keys")
        for key in settings.switch_keys
    ]
    if settings.switches in ("off", "pointer"):
        return []
    if len(keys) == 1 and (settings.switches == "colours" or not settings.step_ms):
        raise ForewordError("one switch needs the grid, and a step_ms above 0")
    return keys
