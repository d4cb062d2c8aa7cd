"""This document's own 1- to 4-grams."""

from collections.abc import Iterator
from typing import ClassVar

import numpy as np

from core.learning.sentences import ORDERS
from core.mixing.adapted import Adapted
from core.mixing.evidence import Evidence, Trust
from core.sources.counts import counted, fits
from core.sources.source import Setup, Situation, Source
from models.sparse import tally
from models.vocabulary import FIRST_WORD_ID, UNKNOWN_ID

HALF_WEIGHT_DISTANCE = 150  # tokens from the cursor at which a use counts for half
TYPO_USES = 3  # before what looks like a typo is offered


class DocumentSource(Source):
    name = "document"
    trust: ClassVar[Trust] = {
        "order 1": (-5.8, 1, 0, 0),
        "order 2": (-2.9, 0.8, -0.4, 0),
        "order 3": (-1.5, 0.9, -1.1, 0),
        "order 4": (-1.5, 0.5, 0, 0),
    }

    def __init__(self, setup: Setup) -> None:
        self._unigrams = setup.ngrams.unigrams

    def evidence(self, situation: Situation, adapted: Adapted) -> Iterator[Evidence]:
        document = situation.document
        ids, cursor = document.ids, document.cursor
        usable = ids != UNKNOWN_ID
        usable[0] = False
        if typos := [word for word, uses in document.typos.items() if uses < TYPO_USES]:
            usable &= ~np.isin(ids, typos, kind="sort")
        places = np.flatnonzero(usable)
        for order in range(1, min(ORDERS, cursor + 1) + 1):
            if order > 1:
                places = places[places >= order - 1]
                places = places[ids[places - (order - 1)] == ids[cursor - (order - 1)]]
            used = places if order > 1 else places[ids[places] >= FIRST_WORD_ID]
            if not len(used):
                return
            nearness = 1 / (1 + np.abs(used - cursor) / HALF_WEIGHT_DISTANCE)
            words, weights = tally(ids[used], nearness)
            known = words.searchsorted(len(self._unigrams))
            if order == 1:
                known_fits, novel_fit = fits(words[:known], adapted.at, self._unigrams)
                weights[:known] *= known_fits
                weights[known:] *= novel_fit
            weights /= weights.sum()
            pairs = zip(words[known:].tolist(), weights[known:].tolist(), strict=True)
            novel = {document.novel[word]: weight for word, weight in pairs}
            yield counted(order, nearness.sum(), adapted, (words[:known], weights[:known]), novel)
