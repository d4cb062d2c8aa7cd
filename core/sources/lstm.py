"""The built-in LSTM."""

from collections.abc import Iterator, Mapping
from math import log
from typing import ClassVar, Self

import numpy as np

from core.mixing.adapted import Adapted, Ids
from core.mixing.evidence import Evidence, Trust
from core.sources.source import Setup, Situation, Source
from models.folder import Array
from models.lstm.network import Network
from models.lstm.reader import Reader, window_start
from models.lstm.steps import RARE, SPECIAL_ROWS
from models.vocabulary import FIRST_WORD_ID, UNKNOWN_ID

TINY = np.float32(1e-12)


class LstmSource(Source):
    name = "lstm"
    meaning = "the built-in neural model"
    trust: ClassVar[Trust] = {"all": (0.5, 0, 0, 0), "topic power": (0.5,), "you power": (1,)}

    def __init__(self, setup: Setup) -> None:
        assert setup.model.lstm
        self._network = network = setup.model.lstm
        self._reader = Reader(network)
        # To which these sources' factors are raised, to apply to the LSTM too.
        self._powers = {name: setup.trust[f"{name} power"][0] for name in ("topic", "you")}
        self._is_rare = network.rows == RARE
        self._is_rare[:FIRST_WORD_ID] = np.arange(FIRST_WORD_ID) == UNKNOWN_ID
        counts = setup.model.ngrams.unigrams.counts
        uncommon = counts[network.ids].sum() - counts[network.ids[network.common]].sum()
        self._uncommon_per_rare = float(uncommon / (counts[self._is_rare].sum() + 1))
        self._is_rare = self._is_rare.astype(np.float32)

    @classmethod
    def open(cls, setup: Setup) -> Self | None:
        return cls(setup) if setup.model.lstm else None

    def evidence(self, situation: Situation, adapted: Adapted) -> Iterator[Evidence]:
        document = situation.document
        start = window_start(document.length)
        # A later window has no true start, and its first word may be half of one.
        text, skipped = document.last_text(document.length - start), 2 if start else document.bare
        query, steps = self._reader.read(text, skipped=skipped)
        odds = _Odds(self._network, query, adapted, self._powers)
        rare = odds.listed[RARE]
        # The words that were not scored are about as likely, together, as they usually are beside
        # those that it lacks. And those share their part as the n-grams would.
        scale = 1 / (odds.listed.sum() + rare * self._uncommon_per_rare)
        by_base = rare / (adapted.base @ self._is_rare + TINY)

        def at(ids: Ids) -> Array:
            found: Array = adapted.base[ids] * self._is_rare[ids] * by_base
            rows = self._network.rows[ids]
            places = (rows != RARE).nonzero()[0]
            found[places] = odds.at(rows[places].astype(np.intp))
            found *= scale
            return found

        ids, leaders = (each[len(SPECIAL_ROWS) :] for each in (odds.ids, odds.listed * scale))
        features = (1, log(leaders.max(initial=TINY)), log(adapted.best), log(steps))
        yield Evidence("all", features, ids, leaders, at=at)


class _Odds:
    """Scoring every word would take longer than all the rest of an answer. So only the common
    ones are listed, with those that the n-grams find likely; others wait for their letters."""

    def __init__(
        self, network: Network, query: Array, adapted: Adapted, powers: Mapping[str, float]
    ) -> None:
        self._network, self._query, self._adapted, self._powers = network, query, adapted, powers
        scores = network.common_scores(query)
        self._most = scores.max()
        self._known = np.full(len(network.ids), -1, np.float32)
        self._known[network.common] = self._odds(scores, network.common)
        likely = network.rows[adapted.likely].astype(np.intp)
        self._known[likely] = self.at(likely)
        rows = (self._known >= 0).nonzero()[0]
        self.ids, self.listed = network.ids[rows], self._known[rows]

    def at(self, rows: Array) -> Array:
        odds: Array = self._known[rows]
        if len(places := (odds < 0).nonzero()[0]):
            odds[places] = self._odds(self._network.scores(self._query, rows[places]), rows[places])
        return odds

    def _odds(self, scores: Array, rows: Array) -> Array:
        odds: Array = np.exp(scores - self._most)
        ids = self._network.ids[rows]
        for name, power in self._powers.items():
            if (factors := self._adapted.factor_at(name, ids)) is not None:
                odds *= factors ** np.float32(power)
        return odds
