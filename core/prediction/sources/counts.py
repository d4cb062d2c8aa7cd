"""What the two sources that count the user's own n-grams have in common."""

from math import log

import numpy as np

from core.prediction.mixing.adapted import Adapted
from models.folder import Array
from models.vocabulary import UNKNOWN_ID

UNSEEN = 1e-12  # a small corpus may have no `unk` at all
FIT_POWER = 0.8  # how far plain word counts are bent toward the words that fit here


def fits_here(ids: Array, here: Array, unigrams: Array) -> tuple[Array, float]:
    """How much likelier each known word is here than anywhere; and a novel one, as `unk` is."""
    known = ((here[ids] + UNSEEN) / (unigrams[ids] + UNSEEN)) ** np.float32(FIT_POWER)
    novel = ((here.item(UNKNOWN_ID) + UNSEEN) / (unigrams.item(UNKNOWN_ID) + UNSEEN)) ** FIT_POWER
    return known, novel


def count_features(uses: float, different_words: int, adapted: Adapted) -> tuple[float, ...]:
    """What the weight of counted n-grams depends on.

    That is how often their history was seen, how many different words followed it, and how sure
    the corpus's n-grams are without them.
    """
    return 1, log(uses), log(different_words or 1), log(adapted.best)
