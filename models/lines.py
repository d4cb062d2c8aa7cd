"""A table of text, whose lines are decoded only when they are asked for."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

import numpy as np

BATCH = 2000  # lines decoded at a time


class Lines(Sequence[str]):
    """The lines of some UTF-8 bytes, as a sequence.

    A list of 100,000 strings would take 10 ms to make and 7 MB to hold.
    """

    def __init__(self, data: bytes) -> None:
        self._data = b"\n" + data
        breaks = np.flatnonzero(np.frombuffer(self._data, np.uint8) == ord("\n"))
        self._starts = (breaks + 1).astype(np.uint32).data

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, index: int) -> str:  # type: ignore[override]
        return self._data[self._starts[index] : self._starts[index + 1] - 1].decode()

    def __contains__(self, line: object) -> bool:
        """Search by bisection, so the lines must be in order."""
        index = bisect_left(self, str(line))
        return index < len(self) and self[index] == line

    def __iter__(self) -> Iterator[str]:
        for first in range(0, len(self), BATCH):
            start, end = self._starts[first], self._starts[min(first + BATCH, len(self))]
            yield from self._data[start : end - 1].decode().split("\n")
