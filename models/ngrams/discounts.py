"""Modified absolute discounts (Chen and Goodman 1998)."""

from collections.abc import Sequence

import numpy as np

from models.folder import Array

USUAL_DISCOUNTS = (0.5, 1.0, 1.5)  # for a corpus too small to estimate its own


def modified_discounts(counts_of_counts: Sequence[int]) -> Array:
    """What is taken from a count of 0, 1, 2, and 3 or more."""
    n = [0, *counts_of_counts]
    if all(counts_of_counts):
        y = n[1] / (n[1] + 2 * n[2])
        estimates = [k - (k + 1) * y * n[k + 1] / n[k] for k in (1, 2, 3)]
        if min(estimates) > 0:
            return np.array([0, *estimates])
    return np.array([0, *USUAL_DISCOUNTS])
