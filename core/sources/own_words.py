"""This document's own 1- to 4-grams."""

from collections.abc import Iterator

import numpy as np

from core.context import Passage
from core.document import DocumentReader
from core.sources.evidence import ORDERS, Evidence, fit
from models.folder import Array
from models.sparse import tally
from models.vocabulary import FIRST_WORD_ID, UNKNOWN_ID

HALF_WEIGHT_DISTANCE = 150  # tokens from the cursor at which a use counts for half
TYPO_USES = 3  # before what looks like a typo is offered


class OwnWords:
    name = "document"

    def __init__(self, reader: DocumentReader, unigrams: Array) -> None:
        self._reader, self._unigrams = reader, unigrams

    def evidence(self, passage: Passage, adapted: Array) -> Iterator[Evidence]:
        view = self._reader.read(passage)
        ids, cursor = view.ids, view.cursor
        usable = ids != UNKNOWN_ID
        usable[0] = False
        if view.typos:
            is_doubtful = np.zeros(ids.max() + 1, bool)
            is_doubtful[[word for word, uses in view.typos.items() if uses < TYPO_USES]] = True
            usable &= ~is_doubtful[ids]
        places = np.flatnonzero(usable)
        for order in range(1, min(ORDERS, cursor + 1) + 1):
            if order > 1:
                places = places[places >= order - 1]
                places = places[ids[places - (order - 1)] == ids[cursor - (order - 1)]]
            counted = places if order > 1 else places[ids[places] >= FIRST_WORD_ID]
            if not len(counted):
                return
            nearness = 1 / (1 + np.abs(counted - cursor) / HALF_WEIGHT_DISTANCE)
            words, weights = tally(ids[counted], nearness)
            if order == 1:
                weights *= fit(words, adapted, self._unigrams)
            yield Evidence(order, words, weights / weights.sum(), nearness.sum())
