"""Scanning rows, and then the keys of one."""

from collections.abc import Sequence
from typing import NamedTuple

Spot = tuple[int, int]  # a row and a column


class ScanTiming(NamedTuple):
    """How fast a scan steps, and how long it goes on."""

    step_seconds: float = 0  # 0 leaves the stepping to a second switch
    first_seconds: float = 0  # added to the first step
    row_rounds: int = 2  # of a row's keys, before the rows are scanned again
    rest_rounds: int = 3  # of the rows, before it rests


class Grid:
    """Steps through the rows, and then through the keys of the one that is chosen.

    The place after a row's last key leads back to the rows.
    """

    def __init__(self, sizes: Sequence[int], timing: ScanTiming, now: float) -> None:
        self.sizes = sizes
        self._timing = timing
        self.is_timed = bool(timing.step_seconds)
        self.is_resting = False
        self._rounds = 0
        self._due = now
        self.row = 0
        self.column: int | None = None  # None while rows are scanned
        self._scan_rows(now)

    def press(self, switch: int, now: float) -> Spot | None:
        """Take a press of a switch, and return the key that it chooses, if it does."""
        if self.is_resting:
            self.is_resting = False
            self._scan_rows(now)
        elif switch == 0 and not self.is_timed:
            self._step()
        elif self.column is None and self.sizes[self.row] > 1:
            self.column = 0
            self._begin(now)
        elif self.column == self.sizes[self.row]:
            self._scan_rows(now)
        else:
            return self.row, self.column or 0
        return None

    def tick(self, now: float) -> bool:
        """Take a step if one is due, and say so. However late this comes, no place is skipped."""
        if self.is_resting or not self.is_timed or now < self._due:
            return False
        self._due = now + self._timing.step_seconds
        self._step()
        if self.column is None:
            self.is_resting = self._rounds >= self._timing.rest_rounds
        elif self._rounds >= self._timing.row_rounds:
            self._scan_rows(now)
        return True

    def _step(self) -> None:
        if self.column is None:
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
        self._rounds = 0
        self._due = now + self._timing.step_seconds + self._timing.first_seconds

    def _rows(self) -> list[int]:
        return [row for row, size in enumerate(self.sizes) if size]
