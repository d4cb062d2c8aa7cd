"""The LSTM's sums (Hochreiter and Schmidhuber, 1997), from its 8-bit tables."""

from typing import NamedTuple

import numpy as np

from models.folder import Array, ModelFolder
from models.lstm.steps import RARE, SPECIAL_ROWS, Step
from models.vocabulary import Vocabulary

EPSILON = 1e-6
COMMON = 3000  # words, which are scored at every step
BLOCK = 512  # rows of the others, made floats at a time


class State(NamedTuple):
    hidden: Array
    cells: Array


class _Matrix(NamedTuple):
    """Whole numbers, with a scale for each row."""

    values: Array
    scales: Array

    def rows(self, which: Array | slice | list[int]) -> "_Matrix":
        """As floats, the only kind that NumPy multiplies quickly."""
        return _Matrix(self.values[which].astype(np.float32), self.scales[which])

    def times(self, vector: Array) -> Array:
        product: Array = self.values @ vector
        product *= self.scales
        return product

    def sum(self) -> Array:
        total: Array = self.scales @ self.values
        return total


class Network:
    def __init__(self, folder: ModelFolder, vocabulary: Vocabulary, counts: Array) -> None:
        self._words, self._traits, gates, projection = (
            _Matrix(folder.array(f"lstm.{name}"), folder.array(f"lstm.{name}.scales"))
            for name in ("words", "traits", "gates", "projection")
        )
        self._gates, self._projection = gates.rows(slice(None)), projection.rows(slice(None))
        self._word_bias, self._gate_bias, self._gain = (
            folder.array(f"lstm.{name}") for name in ("words.bias", "gates.bias", "gain")
        )
        self.blank = State(*np.zeros((2, len(self._gate_bias) // 4), np.float32))
        self.ids = folder.array("lstm.ids").astype(np.intp)  # each row's; words' are ascending
        self.rows = np.full(len(vocabulary), RARE, np.min_scalar_type(len(self.ids)))  # by id
        self.rows[self.ids] = np.arange(len(self.ids))
        self._vocabulary = vocabulary
        uses = counts[self.ids]
        is_common = uses >= np.sort(uses)[-COMMON:][0]
        is_common[: len(SPECIAL_ROWS)] = True
        self.common = np.flatnonzero(is_common)
        self._common = self._words.rows(self.common), self._word_bias[self.common]

    def row_of(self, word: str) -> int:
        row: int = self.rows.item(self._vocabulary.id(word))
        return row

    def advance(self, state: State, step: Step) -> State:
        word, *traits = step
        read = _unit(self._words.rows([word]).sum() + self._traits.rows(traits).sum())
        sums = self._gates.times(np.concatenate([read, state.hidden])) + self._gate_bias
        admit, keep, _, emit = (0.5 + 0.5 * np.tanh(0.5 * sums)).reshape(4, -1)  # the logistic
        cells = keep * state.cells + admit * np.tanh(sums.reshape(4, -1)[2])
        return State(emit * np.tanh(cells), cells)

    def query(self, state: State) -> Array:
        """The vector that scores the next word."""
        vector: Array = _unit(self._projection.times(state.hidden)) * self._gain
        return vector

    def common_scores(self, query: Array) -> Array:
        """Log odds, in the order of `common`."""
        scores: Array = self._common[0].times(query) + self._common[1]
        return scores

    def scores(self, query: Array, rows: Array) -> Array:
        """Log odds of any rows."""
        scores: Array = self._word_bias[rows]
        for start in range(0, len(rows), BLOCK):
            block = slice(start, start + BLOCK)
            scores[block] += self._words.rows(rows[block]).times(query)
        return scores


def _unit(vector: Array) -> Array:
    unit: Array = vector / np.sqrt(vector @ vector / len(vector) + np.float32(EPSILON))
    return unit
