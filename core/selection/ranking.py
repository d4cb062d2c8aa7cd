"""The best of many scores, without sorting them all."""

from collections.abc import Iterator

import numpy as np

from models.folder import Array

TIE_SEED = 2007


def best_first(scores: Array, first_id: int, expected: int) -> Iterator[tuple[int, float]]:
    """Yield (word id, score) downwards. About `expected` are sorted; more on demand."""
    done = 0
    while done < len(scores):
        count = min(max(expected, 4 * done), len(scores))
        least = np.partition(scores, -count)[-count]
        places = np.flatnonzero(scores >= least)
        order = np.lexsort((_draw(places + first_id), -scores[places]))
        for place in places[order][done:count].tolist():
            if scores[place] <= 0:
                return
            yield place + first_id, float(scores[place])
        done = count


def _draw(ids: Array) -> Array:
    """A seeded random number for each word, the same on every run: a multiply-shift hash."""
    mixed: Array = (ids.astype(np.uint64) + np.uint64(TIE_SEED)) * np.uint64(0x9E3779B97F4A7C15)
    mixed ^= mixed >> np.uint64(31)
    return mixed * np.uint64(0xBF58476D1CE4E5B9)
