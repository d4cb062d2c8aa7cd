"""The LSTM's arithmetic (Hochreiter and Schmidhuber, 1997), from its 8-bit tables."""

from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from models.folder import Array, ModelFolder
from models.lstm.products import Product
from models.lstm.steps import TRAITS, Step

ALL = slice(None)
EPSILON = 1e-6
BLOCK = 512  # rows of the output layer that are made floats at a time
HELD_INPUTS = 700  # steps; the commonest make up most of any text, and each takes 12 KB


class Memory(NamedTuple):
    """What the layer carries from one step to the next."""

    hidden: Array
    cells: Array


class _Quantized(NamedTuple):
    """A matrix of whole numbers, with a scale for each row."""

    values: Array
    scales: Array

    def floats(self, rows: Array | slice | list[int], columns: slice = ALL) -> Array:
        """Part of it as floats, the only kind that NumPy multiplies quickly."""
        part: Array = self.values[rows, columns].astype(np.float32)
        part *= self.scales[rows, None]
        return part


class Layers:
    """The input, recurrent and output layers. A row is one word of the LSTM's own vocabulary."""

    def __init__(self, folder: ModelFolder) -> None:
        def matrix(name: str) -> _Quantized:
            return _Quantized(folder.array(f"lstm.{name}"), folder.array(f"lstm.{name}.scales"))

        self.ids = folder.array("lstm.ids").astype(np.intp)  # each row's; words' are ascending
        self._words, self._traits = matrix("words"), matrix("traits")
        self._gates, self._width = matrix("gates"), self._words.values.shape[1]
        self._input_gates = self._gates.floats(ALL, slice(self._width))
        self._projection = matrix("projection").floats(ALL)
        self._word_bias = folder.array("lstm.words.bias")
        self._gate_bias = folder.array("lstm.gates.bias")
        self._gain = folder.array("lstm.gain")
        self.blank = Memory(*np.zeros((2, len(self._gate_bias) // 4), np.float32))
        self._input_sums = lru_cache(maxsize=HELD_INPUTS)(self._read_input)

    def prepare(self) -> None:
        """Unpack ahead of time the weights that only a text's second step needs."""
        _ = self._hidden_gates

    def recurrence(self, memory: Memory) -> Product:
        """What a memory gives to the gates. It is most of a step, and needs no word."""
        return Product(self._hidden_gates, memory.hidden)

    def advance(self, memory: Memory, step: Step, recurrence: Product | None = None) -> Memory:
        """Read one word. The memory's `recurrence` is given if it has been begun."""
        sums = self._input_sums(step)
        if memory is not self.blank:
            sums = sums + (recurrence or self.recurrence(memory)).result()
        return _gated(sums, memory.cells)

    def advance_each(self, memories: Memory, steps: list[Step]) -> Memory:
        """Read one word into each column of some memories, at a fraction of the cost of each."""
        rows = np.array(steps)
        traits = self._traits.floats(rows[:, 1:].ravel()).reshape(len(steps), TRAITS, -1)
        vectors = self._words.floats(rows[:, 0]) + traits.sum(axis=1)
        sums = self._input_gates @ _normalized_columns(vectors.T) + self._gate_bias[:, None]
        sums += self._hidden_gates @ memories.hidden
        flat = _gated(sums, memories.cells.ravel())
        return Memory(*(part.reshape(-1, len(steps)) for part in flat))

    def queries(self, hidden: Array) -> Array:
        """The `query` for each column of hidden states."""
        vectors: Array = _normalized_columns(self._projection @ hidden) * self._gain[:, None]
        return vectors

    def query(self, memory: Memory) -> Array:
        """The vector that scores the next word."""
        vector: Array = _normalized(self._projection @ memory.hidden) * self._gain
        return vector

    def logits(self, query: Array, rows: Array) -> Array:
        """The log odds of some rows."""
        logits: Array = self._word_bias[rows]
        for start in range(0, len(rows), BLOCK):
            block = rows[start : start + BLOCK]
            products = self._words.values.take(block, axis=0).astype(np.float32) @ query
            logits[start : start + BLOCK] += products * self._words.scales[block]
        return logits

    def output_rows(self, rows: Array) -> tuple[Array, Array]:
        """The weights and biases of some rows as floats, for rows that are scored at every step."""
        return self._words.floats(rows), self._word_bias[rows]

    @cached_property
    def _hidden_gates(self) -> Array:
        return self._gates.floats(ALL, slice(self._width, None))

    def _read_input(self, step: Step) -> Array:
        word, *traits = step
        vector = self._words.floats([word])[0] + self._traits.floats(traits).sum(axis=0)
        sums: Array = self._input_gates @ _normalized(vector) + self._gate_bias
        return sums


def _gated(sums: Array, cells: Array) -> Memory:
    """The next memory, from the sums of the four gates."""
    admit, keep, _, emit = (0.5 + 0.5 * np.tanh(0.5 * sums)).reshape(4, -1)  # the logistic
    cells = keep * cells + admit * np.tanh(sums.reshape(4, -1)[2])
    return Memory(emit * np.tanh(cells), cells)


def _normalized_columns(vectors: Array) -> Array:
    scaled: Array = vectors / np.sqrt((vectors * vectors).mean(axis=0) + np.float32(EPSILON))
    return scaled


def _normalized(vector: Array) -> Array:
    """Scaled to a root mean square of one."""
    scaled: Array = vector / np.sqrt(vector @ vector / len(vector) + np.float32(EPSILON))
    return scaled
