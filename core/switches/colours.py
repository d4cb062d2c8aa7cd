"""Huffman scanning (Roark et al. 2013): each key wears one of two marks, one for each switch."""

import heapq
from collections.abc import Mapping

from core.switches.evidence import Evidence
from core.switches.grid import Spot

FIRST, SECOND = 0, 1
CALL_PRESSES = 4  # of the second switch in a row, which call for help from anywhere
# The room that the code keeps for the call, after each number of such presses.
CALL_ROOM = (0.08, 0.16, 0.33)


class Colours:
    """Gives each key one of two marks. A key is chosen when it wears the pressed mark alone.

    A press is only evidence, since it may be wrong, so no key is ever ruled out. The `call` always
    wears the second mark, and does not count against a key's being alone. Where it `is_careful`,
    only the first switch chooses, so that nothing else is chosen on the way to a call.
    """

    def __init__(
        self,
        chances: Mapping[Spot, float],
        call: Spot,
        evidence: Evidence,
        *,
        is_careful: bool = False,
    ) -> None:
        self._call, self._evidence, self._is_careful = call, evidence, is_careful
        self._chances = _normalised({s: chance for s, chance in chances.items() if s != call})
        self._pressed: list[set[Spot]] = []  # for each press, the keys that wore its mark
        self.marks: dict[Spot, int] = {}
        self._split()

    def press(self, switch: int, _now: float) -> Spot | None:
        """Take a press of a switch, and return the key that it chooses, if it does."""
        evidence = self._evidence
        evidence.second_presses = evidence.second_presses + 1 if switch == SECOND else 0
        if evidence.second_presses == CALL_PRESSES:
            evidence.second_presses = 0
            return self._call
        wearers = {spot for spot in self._chances if self.marks[spot] == switch}
        self._pressed.append(wearers)
        slip = evidence.slip
        self._chances = _normalised(
            {s: p * (1 - slip if s in wearers else slip) for s, p in self._chances.items()}
        )
        if len(wearers) == 1 and not (self._is_careful and switch == SECOND):
            (chosen,) = wearers
            evidence.note_choice(chosen, self._chances, self._pressed)
            return chosen
        self._split()
        return None

    def tick(self, _now: float) -> bool:
        """Say that nothing has moved: time plays no part here."""
        return False

    def _split(self) -> None:
        """Mark the keys by the first bit of a Huffman code."""
        in_a_row = self._evidence.second_presses
        trees = sorted((chance, [spot]) for spot, chance in self._chances.items())
        if in_a_row < len(CALL_ROOM):
            heapq.heappush(trees, (CALL_ROOM[in_a_row], [self._call]))
        else:
            trees = [(1, list(self._chances)), (0, [self._call])]
        while len(trees) > 2:
            (first, some), (second, others) = heapq.heappop(trees), heapq.heappop(trees)
            heapq.heappush(trees, (first + second, some + others))
        self.marks = {
            spot: SECOND if self._call in spots else FIRST for _, spots in trees for spot in spots
        }


def _normalised(odds: Mapping[Spot, float]) -> dict[Spot, float]:
    total = sum(odds.values())
    return {spot: max(each / total, 1e-12) for spot, each in odds.items()}
