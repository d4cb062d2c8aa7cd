"""Choosing keys with a pointer, by a click or by resting on them."""

from typing import NamedTuple

from core.switches.grid import Spot

Cell = tuple[int, int]  # a column and a line of the screen
JITTER = 1  # cells that a pointer may stray and still be at rest
STRAY_SECONDS = 0.3  # for which it may leave a key, and go on with its rest there


class _BrokenRest(NamedTuple):
    spot: Spot
    rested: float  # seconds
    left_at: float


class Pointer:
    """Follows a pointer. One visit to a key is one choice, whether it clicks, rests or both."""

    def __init__(self, dwell_seconds: float, bounce_seconds: float) -> None:
        self._dwell = dwell_seconds
        self._bounce = bounce_seconds
        self.hovered: Spot | None = None
        self._visited: Spot | None = None  # the key that is being rested on, or was chosen
        self._cell: Cell | None = None
        self._resting_since: float | None = None  # None once the key has been chosen
        self._chosen_at: Cell | None = None
        self._chose_by_rest = False
        self._clicked_at = -float("inf")
        self._broken: _BrokenRest | None = None

    @property
    def can_rest(self) -> bool:
        return bool(self._dwell)

    def progress(self, now: float) -> float:
        """How much of its rest the pointer has had, from 0 to 1."""
        since = self._resting_since
        return 0 if self.hovered is None or since is None else min((now - since) / self._dwell, 1)

    def move(self, spot: Spot | None, cell: Cell, now: float) -> None:
        """Follow the pointer. A key that a choice has brought under it is not rested on."""
        self._cell = cell
        if not self._dwell:
            return
        if self._chosen_at and _is_near(cell, self._chosen_at):
            self.hovered = spot
        elif spot != self._visited:
            self._resting_since = now - self._rest_so_far(spot, now)
            self.hovered = self._visited = spot
            self._chosen_at = None
            self._chose_by_rest = False

    def click(self, spot: Spot, cell: Cell, now: float) -> bool:
        """Say whether a click chooses its key. It does not if a rest has just done so."""
        is_bounce = cell == self._chosen_at and 0 <= now - self._clicked_at < self._bounce
        counts = not (is_bounce or (self._chose_by_rest and spot == self._visited))
        self.hovered = spot if self._dwell else None
        self._visited = spot
        self._cell = self._chosen_at = cell
        self._resting_since = None
        self._chose_by_rest = False
        self._clicked_at, self._broken = now, None
        return counts

    def tick(self, now: float) -> Spot | None:
        """Return the key that has now been rested on for long enough, if any."""
        since = self._resting_since
        if self.hovered is None or since is None or now - since < self._dwell:
            return None
        self._resting_since = None
        self._chose_by_rest = True
        self._chosen_at = self._cell
        return self.hovered

    def _rest_so_far(self, spot: Spot | None, now: float) -> float:
        """The rest that a key had before the pointer strayed. Notes that of the key being left."""
        broken = self._broken
        if broken and now - broken.left_at <= STRAY_SECONDS:
            if spot == broken.spot:
                self._broken = None
                return broken.rested
            if now - (self._resting_since or now) <= broken.rested:  # the longer rest is kept
                return 0
        if self._visited is not None and self._resting_since is not None:
            self._broken = _BrokenRest(self._visited, now - self._resting_since, now)
        return 0


def _is_near(cell: Cell, other: Cell) -> bool:
    return abs(cell[0] - other[0]) <= JITTER and cell[1] == other[1]
