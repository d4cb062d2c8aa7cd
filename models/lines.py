"""A table of text, whose lines are decoded only when they are asked for."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain

import numpy as np

BATCH = 2000  # lines decoded at a time
PAGE = 128  # lines for each guide word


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
        return self.find(str(line)) is not None

    def find(self, line: str) -> int | None:
        """The index of a line, if it is here. The lines must be in order."""
        first, end = self._page_of(line)
        wanted = f"\n{line}\n".encode(errors="surrogatepass")
        offset = self._data.find(wanted, self._starts[first] - 1, self._starts[end])
        if offset < 0 or "\n" in line:
            return None
        return bisect_left(self._starts, offset + 1, first, end)

    def first_from(self, line: str) -> int:
        """The index at which a line is, or would be. The lines must be in order."""
        return bisect_left(self, line, *self._page_of(line))

    def _page_of(self, line: str) -> tuple[int, int]:
        first = bisect_right(self._guide_words, line) * PAGE
        return first, min(first + PAGE, len(self))

    @cached_property
    def _guide_words(self) -> list[str]:
        """The first line of each page but the first, as at the head of a dictionary's pages."""
        return [self[index] for index in range(PAGE, len(self), PAGE)]

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(map(self._batch, range(0, len(self), BATCH)))

    def _batch(self, first: int) -> list[str]:
        start, end = self._starts[first], self._starts[min(first + BATCH, len(self))]
        return self._data[start : end - 1].decode().split("\n")
