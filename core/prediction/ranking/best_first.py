"""The best of many scores, without sorting them all."""

from collections.abc import Iterator

import numpy as np

from models.folder import Array

TIE_SEED = 2007
ROWS = 32


def best_first(scores: Array, ids: Array | int, expected: int) -> Iterator[tuple[int, float]]:
    """Yield (place, score) downwards. `ids`, or the first of a range of them, settle ties.

    About `expected` are sorted; more on demand.
    """
    done = 0
    while done < len(scores):
        count = min(max(expected, 4 * done), len(scores))
        places = np.flatnonzero(scores >= _lower_bound(scores, count))
        found = scores[places]
        words = places + ids if isinstance(ids, int) else ids[places]
        order = np.lexsort((_DRAWS.take(words, mode="wrap"), -found))[done:count]
        for place, score in zip(places[order].tolist(), found[order].tolist(), strict=True):
            if score <= 0:
                return
            yield place, score
        done = count


def _lower_bound(scores: Array, count: int) -> float:
    """A score that at least `count` reach, and not many more."""
    columns = len(scores) // ROWS
    if columns > 4 * count:  # the columns' maxima are fifty times quicker to find than a partition
        scores = scores[: ROWS * columns].reshape(ROWS, columns).max(axis=0)
    bound: float = np.partition(scores, -count)[-count]
    return bound


def _draw(ids: Array) -> Array:
    """A seeded random number for each word, the same on every run: a multiply-shift hash."""
    mixed: Array = (ids.astype(np.uint64) + np.uint64(TIE_SEED)) * np.uint64(0x9E3779B97F4A7C15)
    mixed ^= mixed >> np.uint64(31)
    return mixed * np.uint64(0xBF58476D1CE4E5B9)


_DRAWS = _draw(np.arange(1 << 16))
