"""What the two sources that count the user's own n-grams have in common."""

from collections.abc import Callable, Mapping
from math import log

import numpy as np

from core.mixing.adapted import Adapted
from core.mixing.evidence import Evidence
from models.folder import Array
from models.vocabulary import UNKNOWN_ID

UNSEEN = 1e-12  # a small corpus may have no `unk` at all
FIT_POWER = 0.8  # how far plain word counts are bent toward the words that fit here


def fits(ids: Array, here: Callable[[Array], Array], unigrams: Array) -> tuple[Array, float]:
    """How much likelier each known word is here than anywhere; and a novel one, as `unk` is."""
    ids = np.append(ids, UNKNOWN_ID)
    ratios = ((here(ids) + UNSEEN) / (unigrams[ids] + UNSEEN)) ** FIT_POWER
    return ratios[:-1], float(ratios[-1])


def counted(
    order: int,
    uses: float,
    adapted: Adapted,
    known: tuple[Array, Array],
    novel: Mapping[str, float],
    complete: Callable[[str], Mapping[str, float]] | None = None,
) -> Evidence:
    """Its weight depends on how often its history was seen, how many different words followed,
    and how sure the base is without it."""
    features = (1, log(uses), log(len(known[0]) + len(novel) or 1), log(adapted.best))
    return Evidence(f"order {order}", features, *known, novel, complete, is_users=True)
