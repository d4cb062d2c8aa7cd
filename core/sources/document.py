"""This document's own 1- to 4-grams."""

from collections.abc import Iterator
from math import log
from typing import ClassVar

import numpy as np

from core.learning.sentences import ORDERS
from core.mixing.adapted import Adapted
from core.mixing.evidence import Evidence, Trust
from core.reading.document import Document
from core.sources.counts import counted, fits
from core.sources.source import Setup, Situation, Source
from models.sparse import tally
from models.vocabulary import FIRST_WORD_ID, UNKNOWN_ID

HALF_WEIGHT_DISTANCE = 150  # tokens from the cursor at which a use counts for half


class DocumentSource(Source):
    name = "document"
    meaning = "used in this text"
    trust: ClassVar[Trust] = {
        "order 1": (-5.8, 1, 0, 0),
        "order 2": (-2.9, 0.8, -0.4, 0),
        "order 3": (-1.5, 0.9, -1.1, 0),
        "order 4": (-1.5, 0.5, 0, 0),
        "compounds": (-8.5, 1),
    }

    def __init__(self, setup: Setup) -> None:
        self._unigrams = setup.ngrams.unigrams

    def evidence(self, situation: Situation, adapted: Adapted) -> Iterator[Evidence]:
        yield from _compounds(situation.document)
        yield from self._ngrams(situation.document, adapted)

    def _ngrams(self, document: Document, adapted: Adapted) -> Iterator[Evidence]:
        ids, cursor = document.ids, document.cursor
        usable = ids != UNKNOWN_ID
        usable[0] = False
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


def _compounds(document: Document) -> Iterator[Evidence]:
    """Any two words may get a hyphen once, but an identifier is a name from its first use."""
    uses = {w: len(each) for w, each in document.compounds.items() if each[1:] or "_" in w}
    if total := sum(uses.values()):
        shares = {word: count / total for word, count in uses.items()}
        no_ids = np.zeros(0, np.intp)
        yield Evidence("compounds", (1, log(total)), no_ids, np.zeros(0), shares, is_users=True)
