"""What the document and the user's store each say about the next word."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from models.folder import Array
from models.vocabulary import UNKNOWN_ID

ORDERS = 4
UNSEEN = 1e-12  # a small corpus may have no `unk` at all
FIT_POWER = 0.8  # how far plain word counts are bent toward the words that fit here


@dataclass(frozen=True)
class Evidence:
    """One order of one source's n-grams: a distribution over a few tokens."""

    order: int
    ids: Array  # each once; beyond the vocabulary for words that the model lacks
    probabilities: Array
    uses: float  # how often the history was seen
    # More words by prefix, with their probabilities, from a source too large to list.
    complete: Callable[[str], dict[str, float]] | None = None


def fit(ids: Array, adapted: Array, unigrams: Array) -> Array:
    """How much likelier each word is here than anywhere. An unknown word fits as `unk` does."""
    known = np.where(ids < len(unigrams), ids, UNKNOWN_ID)
    fits: Array = ((adapted[known] + UNSEEN) / (unigrams[known] + UNSEEN)) ** FIT_POWER
    return fits
