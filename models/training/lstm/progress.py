"""How far a training has come."""

from typing import NamedTuple


class Progress(NamedTuple):
    minutes: float  # of processor time
    words: int
    held_out_loss: float | None = None  # nats a word
