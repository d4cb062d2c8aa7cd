"""What earlier presses say about the next choice in colours, and about how often this user errs."""

from collections import deque
from collections.abc import Mapping, Sequence, Set
from typing import NamedTuple

from core.switches.grid import Spot

USUAL_SLIP, USUAL_PRESSES = 0.03, 60  # the share of wrong presses at first, and its weight
LEAST_SLIP, MOST_SLIP = 0.004, 0.2
MEMORY = 0.997  # of the counts, at each choice; so they follow a user who tires
CHANGE_OF_MIND = 0.1  # the chance that a deletion mends no wrong press
MOST_UNDONE = 8  # choices


class _Choice(NamedTuple):
    """A choice that stands, and what its presses said."""

    spot: Spot
    chances: Mapping[Spot, float]  # after its last press
    board: object  # the keys that it was made from


class Evidence:
    """Lasts from one choice to the next.

    Whatever chance a choice had of being wrong goes to Delete. If Delete is then chosen, the
    scan goes on from what the presses had said, and does not start again.
    """

    def __init__(self) -> None:
        self.second_presses = 0  # of the second switch, in a row
        self._wrong, self._presses = USUAL_SLIP * USUAL_PRESSES, float(USUAL_PRESSES)
        self._standing: deque[_Choice] = deque(maxlen=MOST_UNDONE)
        self._undone: tuple[_Choice, float] | None = None  # and how surely that was meant
        self._board: object = None
        self._delete: Spot | None = None

    @property
    def slip(self) -> float:
        """The chance that a press is wrong."""
        return min(max(self._wrong / self._presses, LEAST_SLIP), MOST_SLIP)

    def weighed(
        self, chances: Mapping[Spot, float], board: object, delete: Spot | None
    ) -> dict[Spot, float]:
        """Some keys' chances, given the last choice. `board` tells one set of keys from another."""
        self._board, self._delete = board, delete
        total = sum(chances.values())
        weighed = {spot: chance / total for spot, chance in chances.items()}
        if delete is None:
            self._standing.clear()
        elif self._undone and self._undone[0].board == board:
            return _resumed(weighed, *self._undone)
        elif self._standing:
            last = self._standing[-1]
            surely = last.chances[last.spot]
            weighed = {spot: surely * chance for spot, chance in weighed.items()}
            weighed[delete] += 1 - surely
        return weighed

    def note_choice(
        self, spot: Spot, chances: Mapping[Spot, float], pressed: Sequence[Set[Spot]]
    ) -> None:
        """Take in a choice, the chances that it left, and the keys that each press spoke for."""
        self._undone = None
        wrong = sum(spot not in wearers for wearers in pressed)
        if spot != self._delete:
            self._standing.append(_Choice(spot, chances, self._board))
        elif self._standing:
            self._undone = self._standing.pop(), chances[spot]
            wrong += 1
        self._wrong = MEMORY * self._wrong + wrong
        self._presses = MEMORY * self._presses + len(pressed)


def _resumed(fresh: Mapping[Spot, float], undone: _Choice, surely: float) -> dict[Spot, float]:
    others = {spot: chance for spot, chance in undone.chances.items() if spot != undone.spot}
    total = sum(others.values())
    by_presses = (1 - CHANGE_OF_MIND) / total
    chances = {
        spot: surely * (by_presses * others.get(spot, 0) + CHANGE_OF_MIND * chance)
        for spot, chance in fresh.items()
    }
    chances[undone.spot] += 1 - surely
    return chances
