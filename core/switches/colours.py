"""Huffman scanning (Roark et al. 2013): each key wears one of two marks, one for each switch."""

import heapq
from collections.abc import Mapping

from core.switches.grid import Spot

SLIP = 0.03  # the chance of a wrong press, which is why no key is ever ruled out


class Colours:
    """Gives each key one of two marks. A key is chosen when it wears the pressed mark alone."""

    def __init__(self, chances: Mapping[Spot, float]) -> None:
        self._chances = dict(chances)
        self.marks: dict[Spot, int] = {}
        self._split()

    def press(self, switch: int, _now: float) -> Spot | None:
        """Take a press of a switch, and return the key that it chooses, if it does."""
        wearers = [spot for spot, mark in self.marks.items() if mark == switch]
        if len(wearers) == 1:
            return wearers[0]
        odds = {s: p * (1 - SLIP if s in wearers else SLIP) for s, p in self._chances.items()}
        total = sum(odds.values())
        self._chances = {spot: each / total for spot, each in odds.items()}
        self._split()
        return None

    def tick(self, _now: float) -> bool:
        """Say that nothing has moved: time plays no part here."""
        return False

    def _split(self) -> None:
        """Mark the keys by the first bit of a Huffman code. The likeliest has the first mark."""
        trees = sorted((chance, [spot]) for spot, chance in self._chances.items())
        while len(trees) > 2:
            (first, some), (second, others) = heapq.heappop(trees), heapq.heappop(trees)
            heapq.heappush(trees, (first + second, some + others))
        best = max(self._chances, key=self._chances.__getitem__)
        self.marks = {spot: 0 if best in spots else 1 for _, spots in trees for spot in spots}
