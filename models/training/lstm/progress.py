"""How far a training has come."""

from typing import NamedTuple


class TrainingProgress(NamedTuple):
    """The time that a training has taken and the words that it has read, with any new loss."""

    minutes: float  # of processor time
    words: int
    held_out_loss: float | None = None  # nats a word
