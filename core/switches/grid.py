"""Scanning rows, and then the keys of one."""

from collections.abc import Sequence
from typing import NamedTuple

Spot = tuple[int, int]  # a row and a column
IDLE_SECONDS = 30  # after which a light that a switch moves goes to the last row


class ScanTiming(NamedTuple):
    """How fast a scan steps, and how long it goes on."""

    step_seconds: float = 0  # 0 leaves the stepping to a second switch
    first_seconds: float = 0  # added to the first step
    row_rounds: int = 2  # of a row's keys, before the rows are scanned again
    rest_rounds: int = 3  # of the rows, before it rests


class Grid:
    """Steps through the rows, and then through the keys of the one that is chosen.

    The place after a row's last key leads back to the rows. The last row starts with the call for
    help, so a scan that is woken offers that key first, then that row, and then the top.
    """

    def __init__(self, sizes: Sequence[int], timing: ScanTiming, now: float) -> None:
        self.sizes = sizes
        self._timing = timing
        self.is_timed = bool(timing.step_seconds)
        self.is_resting = False
        self.is_just_woken = False
        self.has_stepped = False  # since the last press of a switch that chooses
        self.lit_at = now
        self._rounds = 0
        self._due = now
        self.row = 0
        self.column: int | None = None  # None while rows are scanned
        self._scan_rows(now)

    @property
    def is_on_way_out(self) -> bool:
        """Whether the place after a row's last key is lit."""
        return self.column == self.sizes[self.row]

    def press(self, switch: int, now: float) -> Spot | None:
        """Take a press of a switch, and return the key that it chooses, if it does."""
        if self.is_resting:
            self.is_resting, self.is_just_woken = False, True
            self.row, self.column = self._rows()[-1], 0
            self._begin(now)
        elif switch == 0 and not self.is_timed:
            self._step(now)
        elif self.column is None and self.sizes[self.row] > 1:
            self.column = 0
            self._begin(now)
        elif self.is_on_way_out:
            self._scan_rows(now)
        else:
            return self.row, self.column or 0
        return None

    def tick(self, now: float) -> bool:
        """Take a step if one is due, and say so. However late this comes, no place is skipped."""
        if not self.is_timed:
            return self._settle_near_help(now)
        if self.is_resting or now < self._due:
            return False
        self._due = now + self._timing.step_seconds
        self._step(now)
        if self.column is None:
            self.is_resting = self._rounds >= self._timing.rest_rounds
        elif self._rounds >= self._timing.row_rounds:
            self._scan_rows(now)
        return True

    def _settle_near_help(self, now: float) -> bool:
        """Move an idle light to the last row, unless its user is on the way to a key."""
        is_at_start = self.column is None and not self.has_stepped
        if not is_at_start or now - self.lit_at < IDLE_SECONDS:
            return False
        self.row, self.has_stepped = self._rows()[-1], True
        return True

    def _step(self, now: float) -> None:
        self.has_stepped, self.lit_at = True, now
        if self.is_just_woken:
            self.is_just_woken, self.column = False, None
            self._rounds = -1  # the step to the top begins the first
        elif self.column is None:
            rows = self._rows()
            self.row = next((row for row in rows if row > self.row), rows[0])
            if self.row == rows[0]:
                self._rounds += 1
        else:
            self.column = (self.column + 1) % (self.sizes[self.row] + 1)
            if self.column == 0:
                self._rounds += 1

    def _scan_rows(self, now: float) -> None:
        self.row = self._rows()[0]
        self.column = None
        self._begin(now)

    def _begin(self, now: float) -> None:
        self._rounds, self.has_stepped, self.lit_at = 0, False, now
        self._due = now + self._timing.step_seconds + self._timing.first_seconds

    def _rows(self) -> list[int]:
        return [row for row, size in enumerate(self.sizes) if size]
