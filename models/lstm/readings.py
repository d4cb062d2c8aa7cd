"""The LSTM's scores for many texts at once. Steps that they share are read only once."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from models.folder import Array
from models.lstm.layers import Memory
from models.lstm.network import Lstm
from models.lstm.steps import Step
from models.text.tokens import ITEM


class Reading(NamedTuple):
    """A text to score, after one that is only read."""

    lead: str
    text: str


class _Wanted(NamedTuple):
    """A word to score, after one branch of the steps."""

    reading: int
    branch: int
    row: int


def log_probabilities(network: Lstm, readings: Sequence[Reading]) -> Array:
    """The score of each text's words, in nats. Its marks are read, and are not predicted."""
    totals = np.zeros(len(readings))
    # By depth: the number of each branch, by that of the branch before it and by its own step.
    tree: dict[int, dict[tuple[int, Step], int]] = defaultdict(dict)
    wanted: dict[int, list[_Wanted]] = defaultdict(list)
    for index, (lead, text) in enumerate(readings):
        steps = network.stepper.steps(lead + text)
        first_scored = len(steps) - 1 - len(ITEM.findall(text))
        branch = 0
        for depth, step in enumerate(steps[:-1]):
            branch = tree[depth].setdefault((branch, step), len(tree[depth]))
            if depth >= first_scored:
                wanted[depth].append(_Wanted(index, branch, steps[depth + 1][0]))
    layers = network.layers
    memories = Memory(*(part[:, None] for part in layers.blank))
    for depth, branches in tree.items():
        parents = [parent for parent, _ in branches]
        before = Memory(*(part[:, parents] for part in memories))
        memories = layers.advance_each(before, [step for _, step in branches])
        if wanted[depth]:
            owners, columns, rows = np.array(wanted[depth]).T
            np.add.at(totals, owners, _scores(network, memories, columns, rows))
    return totals


def _scores(network: Lstm, memories: Memory, columns: Array, rows: Array) -> Array:
    """The log probability of each row, after the memory in its column."""
    distinct, places = np.unique(columns, return_inverse=True)
    queries = network.layers.queries(memories.hidden[:, distinct])
    weights, biases = network.layers.output_rows(rows)
    logits = (weights * queries.T[places]).sum(axis=1) + biases
    scores: Array = logits - network.shortlist.log_normalisers(queries)[places]
    return scores
