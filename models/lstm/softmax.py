"""From the LSTM's logits to the probabilities of words, without scoring every one.

Scoring all 24,000 rows would take longer than the rest of an answer. So the common words are
scored, with those that the prior finds likely. The others wait until their letters are typed,
and a fixed sample stands for them in the normaliser.
"""

import numpy as np

from models.folder import Array, Ids
from models.lstm.layers import Layers
from models.lstm.products import Product
from models.lstm.steps import RARE, SPECIAL_ROWS
from models.network import Prior
from models.vocabulary import FIRST_WORD_ID, UNKNOWN_ID

COMMON = 2500  # words
SAMPLED = 500
MOST_STOOD_FOR = 0.05  # of the total; a sampled word that is very likely says little of the others
NOT_SCORED = -1
TINY = np.float32(1e-12)


class Shortlist:
    """The rows that are scored at every step, and how the model's words map to rows."""

    def __init__(self, layers: Layers, counts: Array) -> None:
        self.layers = layers
        self.row_of_id = np.full(len(counts), RARE, np.intp)
        self.row_of_id[layers.ids] = np.arange(len(layers.ids))
        # 1 for each word that the LSTM knows only as its row for rare words.
        self.is_rare = (self.row_of_id == RARE).astype(np.float32)
        self.is_rare[:FIRST_WORD_ID] = np.arange(FIRST_WORD_ID) == UNKNOWN_ID

        uses = counts[layers.ids].astype(float)
        is_common = uses >= np.sort(uses)[-COMMON:][0]
        is_common[: len(SPECIAL_ROWS)] = True
        sample, self._stands_for = _sample(np.flatnonzero(~is_common), uses)
        self.common_count = int(is_common.sum())
        self.rows = np.concatenate([np.flatnonzero(is_common), sample])
        self.ids = layers.ids[self.rows]
        self._weights, self._biases = layers.output_rows(self.rows)

    def product(self, query: Array) -> Product:
        """The slow part of `logits`."""
        return Product(self._weights, query)

    def logits(self, product: Product) -> Array:
        """The log odds of the common rows, and then of the sample."""
        logits: Array = product.result() + self._biases
        return logits

    def log_normalisers(self, queries: Array) -> Array:
        """For each column of queries, an estimate of the log of the summed odds of all rows."""
        odds = np.exp(queries.T @ self._weights.T + self._biases)
        common, sample = odds[:, : self.common_count], odds[:, self.common_count :]
        logs: Array = np.log(self.estimated_total(common.sum(axis=1), sample))
        return logs

    def estimated_total(self, scored_total: Array, sample_odds: Array) -> Array:
        """The odds of the rows that were scored, of the sample, and of the rows it stands for."""
        most = MOST_STOOD_FOR * scored_total[..., None]
        others = np.minimum(sample_odds * self._stands_for, most)
        total: Array = scored_total + sample_odds.sum(axis=-1) + others.sum(axis=-1)
        return total


class Softmax:
    """The probabilities of the words that could follow one state."""

    def __init__(self, shortlist: Shortlist, query: Array, logits: Array, prior: Prior) -> None:
        """`logits` are the shortlist's, for that query."""
        self._shortlist, self._query, self._prior = shortlist, query, prior
        self._shift = logits.max()
        odds = self._tilted(logits, shortlist.ids)
        self._odds = np.full(len(shortlist.layers.ids), NOT_SCORED, np.float32)  # by row
        self._odds[shortlist.rows] = odds

        common = shortlist.common_count
        is_listed = np.zeros(len(self._odds), bool)
        is_listed[shortlist.rows[:common]] = True
        if prior.likely is not None:
            likely_rows = shortlist.row_of_id[prior.likely]
            self._odds[likely_rows] = self._odds_of(likely_rows)
            is_listed[likely_rows] = True
        listed = is_listed.nonzero()[0]
        listed_odds = self._odds[listed]
        sample_odds = np.where(is_listed[shortlist.rows[common:]], 0, odds[common:])
        self._scale = 1 / float(shortlist.estimated_total(listed_odds.sum(), sample_odds))
        # The words that it lacks share their row's probability as the prior would.
        self._rare_share = self._odds[RARE] / (prior.scores @ shortlist.is_rare + TINY)

        words = slice(len(SPECIAL_ROWS), None)
        self.listed_ids = shortlist.layers.ids[listed[words]]
        self.listed_probabilities = listed_odds[words] * self._scale

    def at(self, ids: Ids) -> Array:
        """The probabilities of any words."""
        rows = self._shortlist.row_of_id[ids]
        rare_odds = self._prior.scores[ids] * self._shortlist.is_rare[ids] * self._rare_share
        probabilities: Array = np.where(rows == RARE, rare_odds, self._odds_of(rows))
        probabilities *= self._scale
        return probabilities

    def _odds_of(self, rows: Array) -> Array:
        odds: Array = self._odds[rows]
        missing = (odds == NOT_SCORED).nonzero()[0]
        if len(missing):
            layers, new_rows = self._shortlist.layers, rows[missing]
            odds[missing] = self._tilted(layers.logits(self._query, new_rows), layers.ids[new_rows])
        return odds

    def _tilted(self, logits: Array, ids: Array) -> Array:
        odds: Array = np.exp(logits - self._shift)
        if self._prior.tilt is not None:
            odds *= self._prior.tilt[ids]
        return odds


def _sample(rows: Array, uses: Array) -> tuple[Array, Array]:
    """Draw rows evenly by their uses, and say how many other rows each one stands for."""
    if len(rows) <= SAMPLED:
        return rows, np.zeros(len(rows), np.float32)
    rows = rows[np.argsort(-uses[rows], kind="stable")]
    shares = (uses[rows] + 1) / (uses[rows] + 1).sum()
    drawn, times = np.unique(
        shares.cumsum().searchsorted((np.arange(SAMPLED) + 0.5) / SAMPLED), return_counts=True
    )
    return rows[drawn], (times / (SAMPLED * shares[drawn]) - 1).astype(np.float32)
