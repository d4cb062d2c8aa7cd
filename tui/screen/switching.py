"""The on-screen keyboard at work: how a key is chosen, and what choosing one does."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from core.offer import Offer
from core.switches.chances import KeyChances
from core.switches.colours import FIRST, Colours
from core.switches.countdown import Countdown
from core.switches.grid import Grid, ScanTiming, Spot
from core.switches.layout import CALL, PAUSE, Rows
from core.switches.pointer import Cell, Pointer
from core.switches.presses import Presses
from core.user.settings import Settings
from models.errors import ForewordError
from tui.screen.dialog_keys import CHOICE
from tui.screen.key_pages import KeyPages, PagesHost
from tui.screen.keymap import checked_key
from tui.screen.open_document import OpenDocument
from tui.screen.text.buffer import Buffer, Revision

MOUSE_BUTTONS = ("mouse1", "mouse2", "mouse3")
POINTER_DWELL_MS = 1000  # where there is no other way to choose


class Host(PagesHost, Protocol):
    """The mode that an on-screen keyboard types into."""

    document: OpenDocument

    @property
    def offer(self) -> Offer: ...
    def has_action(self, name: str) -> bool: ...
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
        self.is_users_choice = False  # a key is being chosen as the settings say, not by a helper
        self._chances = KeyChances()
        self.shown = ShownKeys([], None)  # as `board` last gave them
        self._scanned: tuple[Buffer, Revision] | None = None  # the text that the scan began on
        dwell_ms = settings.dwell_ms or (POINTER_DWELL_MS if settings.switches == "pointer" else 0)
        self._presses = Presses(settings.bounce_ms / 1000)
        self._pressed_at = 0.0
        self.pointer = Pointer(dwell_ms / 1000, settings.bounce_ms / 1000)
        self._progress = 0.0  # of the pointer's rest, at the last tick
        self.pages = KeyPages(host, can_pause=self.pointer.can_rest)
        self._is_timed = settings.switches == "grid" and settings.step_ms > 0
        # How long this user needs for a choice, where that is known.
        self.step_seconds = (settings.step_ms if self._is_timed else dwell_ms) / 1000

    def board(self) -> ShownKeys:
        """The keys, and the scan of them, which starts again whenever they or the text change."""
        buffer, rows = self._host.document.buffer, self.pages.rows()
        if rows != self.shown.rows or (buffer, buffer.revision) != self._scanned:
            self._scanned = buffer, buffer.revision
            self.shown = ShownKeys(rows, self._new_scanner(rows))
        return self.shown

    def index_of(self, key: str, character: str | None) -> int | None:
        """Which switch sends a key, if any does."""
        names = ("space" if character == " " else key, character)
        return next((index for index, each in enumerate(self.keys) if each in names), None)

    def press(self, key: str, character: str | None, when: float) -> bool:
        """Act on a key if it is a switch, and say whether it is."""
        switch = self.index_of(key, character)
        if switch is None:
            return False
        name, self._pressed_at = self.keys[switch], self.clock()
        self._act_on(self._presses.key(name, when, can_repeat=name not in MOUSE_BUTTONS))
        return True

    def hover(self, spot: Spot | None, cell: Cell) -> None:
        """Note that the pointer has moved onto a key, or off them all."""
        self.pointer.move(spot if spot and self._may_point_at(spot) else None, cell, self.clock())

    def click(self, spot: Spot, cell: Cell) -> None:
        """Choose the key that was clicked, unless the click is a bounce."""
        is_users = self._settings.switches == "pointer"
        if is_users and not self._may_point_at(spot):
            return
        if self.pointer.click(spot, cell, self.clock()):
            self._choose(spot, is_users=is_users)

    def tick(self) -> bool:
        """Move on with the time, and say whether anything has changed. Call this often."""
        now = self.clock()
        if pressed := self._presses.tick(now):
            self._act_on(pressed)
            return True
        if spot := self.pointer.tick(now):
            self._choose(spot)
            return True
        if self._presses.is_in_doubt:
            return False
        last, self._progress = self._progress, self.pointer.progress(now)
        scanner = self.shown.scanner
        has_stepped = bool(scanner and scanner.tick(now))
        return self._host.services.call.tick() or has_stepped or last != self._progress

    def _may_point_at(self, spot: Spot) -> bool:
        is_paused = self.pages.is_paused and not self._host.services.call.sign
        return not is_paused or self._name_at(spot) in (PAUSE, CALL)

    def _name_at(self, spot: Spot) -> str:
        (y, x), rows = spot, self.board().rows
        return rows[y][x].name if y < len(rows) and x < len(rows[y]) else ""

    def _choose(self, spot: Spot, *, is_users: bool = True) -> None:
        self.is_users_choice = is_users
        try:
            if name := self._name_at(spot):
                self._scanned = None
                self._run(name)
        finally:
            self.is_users_choice = False

    def _run(self, name: str) -> None:
        host, dialog, was_shifted = self._host, self._host.notices.dialog, self.pages.is_shifted
        if self.pages.turn(name):
            return
        if dialog and name.startswith(CHOICE):
            host.perform(dialog.choices[int(name.removeprefix(CHOICE))].run)
        elif len(name) == 1:
            letter = host.language.capitalized(name) if was_shifted else name
            host.enter(letter, letter, None)
        else:
            host.enter(name, None, name if host.has_action(name) else None)

    def _act_on(self, pressed: list[str]) -> None:
        for switch in map(self.keys.index, pressed):
            call, scanner = self._host.services.call, self.board().scanner
            if call.countdown:
                if self._cancels(switch, call.countdown):
                    call.stop()
                continue
            if isinstance(scanner, Grid) and scanner.is_timed and not scanner.is_resting:
                self._measure(scanner)
            if scanner and (spot := scanner.press(switch, self.clock())):
                self._choose(spot)

    def _cancels(self, switch: int, countdown: Countdown) -> bool:
        """Whether a press cancels a call. Untimed, the second switch made it, and so does not."""
        if self._is_timed:
            return countdown.is_cancelled_by_press(self._host.services.call.clock())
        return switch == FIRST

    def _measure(self, grid: Grid) -> None:
        """Note how a press that is about to be taken was timed, and whether it mends a slip."""
        services = self._host.services
        figures = services.scan_figures
        figures.follow(self._settings.step_ms)
        if grid.has_stepped:  # a first step has extra time
            figures.note_press(max(self._pressed_at - grid.lit_at, 0))
        if grid.column is not None:
            name = self._name_at((grid.row, grid.column))
            figures.note_choice(is_correction=grid.is_on_way_out or name in ("backspace", "undo"))
            services.keep_scan_figures()

    def _new_scanner(self, rows: Rows) -> Grid | Colours | None:
        settings = self._settings
        if not self.keys or self._host.services.call.countdown:
            return None
        if settings.switches == "colours":
            return self._chances.new_scan(rows, self._host.offer if self.pages.is_main else None)
        step, first_step = settings.step_ms / 1000, settings.first_step_ms / 1000
        timing = ScanTiming(step, first_step, settings.row_rounds, settings.rest_rounds)
        return Grid([len(row) for row in rows], timing, self.clock())


def checked_switch(key: str, owner: str) -> str:
    """A mouse button or a key's usual name, or an error that names the setting, `owner`."""
    return key if key in MOUSE_BUTTONS else checked_key(key, owner)


def switch_keys(settings: Settings) -> list[str]:
    """The keys and mouse buttons that are switches, or an error if they could not work."""
    keys = [checked_switch(key, "switch_keys") for key in settings.switch_keys]
    if settings.switches in ("off", "pointer"):
        return []
    if len(keys) == 1 and (settings.switches == "colours" or not settings.step_ms):
        raise ForewordError("one switch needs the grid, and a step_ms above 0")
    return keys
