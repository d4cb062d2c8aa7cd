"""What every neural network offers, whether it is the built-in LSTM or the large model."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple, Protocol, Self

from models.folder import Array, Ids


class Prior(NamedTuple):
    """What the other sources make of the next word.

    A network uses it to share probability among the words that it cannot tell apart.
    """

    scores: Array  # by word id
    likely: Array | None = None  # the ids that are worth scoring first
    prefix: str = ""  # the letters typed, folded, which a network may look at more closely
    novel: Mapping[str, float] = {}  # the scores of words beyond the vocabulary, as written
    tilt: Array | None = None  # by word id, a factor on the network's own odds


class NextWord(NamedTuple):
    """A network's probabilities for the next word."""

    ids: Ids  # of the words that it has scored
    probabilities: Array
    context_length: int  # the words or tokens that it has read
    at: Callable[[Ids], Array] | None = None  # scores any words, if not all are among `ids`
    capitals: Array | None = None  # by id, the part of each probability that has a capital
    novel: Mapping[str, float] = {}  # words beyond the vocabulary, as written


class Continuation(NamedTuple):
    """One more word of the likeliest way in which a text goes on."""

    word: str
    probability: float  # of all the words so far


class State(Protocol):
    """A text that a network has read. It never changes, so to fork it is to use it twice."""

    def after(self, text: str) -> Self:
        """The state once some more text has been read."""

    def work_ahead(self) -> None:
        """Begin, on another core, what `next_word` and `after` will need. It changes no result."""

    def next_word(self, prior: Prior) -> NextWord:
        """The probability of each word that could come next."""

    def log_probability(self, text: str) -> float:
        """The score of a text that goes on from here, in nats."""

    def continuation(self, least_probability: float) -> Iterator[Continuation]:
        """The likeliest words from here, for as long as all of them have that probability."""


class Network(Protocol):
    """A network holds only its weights. What it has read is in a `State`."""

    def read(self, text: str, *, like: State | None = None, is_start: bool = True) -> State:
        """Read a text. What it shares with the state `like` is not worked out again.

        `is_start` says whether the text begins a document.
        """
