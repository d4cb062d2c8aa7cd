"""The built-in LSTM. It holds only its weights, and what it has read is in an `LstmState`."""

from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import NamedTuple

from models.folder import Array
from models.lstm.layers import Layers, Memory
from models.lstm.products import Product
from models.lstm.softmax import Shortlist, Softmax
from models.lstm.steps import RARE, Step, Stepper
from models.network import NextWord, Prior
from models.vocabulary import Vocabulary

MOST_STEPS = 400  # of a text, from its end


class Lstm:
    """Reads a text a word at a time."""

    def __init__(self, layers: Layers, vocabulary: Vocabulary, counts: Array) -> None:
        self.layers, self.vocabulary = layers, vocabulary
        self._counts = counts
        self.shortlist = Shortlist(layers, counts)
        self.thread = ThreadPoolExecutor(1)
        self.stepper = Stepper(self.row_of)

    def prepare(self) -> None:
        """Unpack the weights ahead of time."""
        self.layers.prepare()

    def row_of(self, word: str) -> int:
        """The row of a folded word."""
        return int(self.shortlist.row_of_id[self.vocabulary.id(word)])

    def knows(self, word: str) -> bool:
        """Whether a folded word has a row of its own."""
        return self.row_of(word) != RARE

    @cached_property
    def rare_rate(self) -> float:
        """The share of the corpus's words that have none."""
        return float((self._counts @ self.shortlist.is_rare + 1) / self._counts.sum())

    def read(
        self, text: str, *, like: "LstmState | None" = None, is_start: bool = True
    ) -> "LstmState":
        """Read a text. What it shares with the state `like` is not worked out again.

        `is_start` says whether the text begins a document.
        """
        if like:
            all_steps = self.stepper.steps_after(like.text, like.all_steps, text)
        else:
            all_steps = self.stepper.steps(text)
        steps = (all_steps if is_start else all_steps[1:] or all_steps)[-MOST_STEPS:]
        return LstmState(self, text, is_start, all_steps, self._follow(like, steps), len(steps))

    def _follow(self, known: "LstmState | None", steps: list[Step]) -> "_Trail":
        """A trail that starts with these steps. A longer one is kept, for a cursor that returns."""
        trail = known.trail if known else _Trail([], [self.layers.blank])
        shared = min(len(steps), len(trail.steps))
        if steps[:shared] != trail.steps[:shared]:
            shared = next(n for n in range(shared) if steps[n] != trail.steps[n])
        if shared == len(steps):
            return trail
        memories = trail.memories[: shared + 1]
        recurrence = known.recurrence if known and 0 < known.length == shared else None
        for step in steps[shared:]:
            memories.append(self.layers.advance(memories[-1], step, recurrence))
            recurrence = None
        return _Trail(steps, memories)


class _Trail(NamedTuple):
    steps: list[Step]
    memories: list[Memory]  # before each step, and after the last


class LstmState:
    """A text that the LSTM has read. It never changes, so to fork it is to use it twice."""

    def __init__(
        self,
        network: Lstm,
        text: str,
        is_start: bool,
        all_steps: list[Step],
        trail: _Trail,
        length: int,
    ) -> None:
        self.network, self.text, self.is_start = network, text, is_start
        self.all_steps = all_steps  # of the text, whether they were read or not
        self.trail = trail
        self.length = length  # the steps of the trail that are this text's
        self.query = network.layers.query(trail.memories[length])  # it scores the next word
        self._product = network.shortlist.product(self.query)

    @cached_property
    def recurrence(self) -> Product:
        """Most of the next step, which is the same whatever word it reads."""
        return self.network.layers.recurrence(self.trail.memories[self.length])

    def work_ahead(self) -> None:
        """Begin, on another core, what `next_word` and `after` will need. It changes no result."""
        network = self.network
        self._product.begin(network.thread)
        if self.length > 1:  # an empty text is the start, which must not wait for more weights
            self.recurrence.begin(network.thread)

    def after(self, text: str) -> "LstmState":
        """The state once some more text has been read."""
        return self.network.read(self.text + text, like=self, is_start=self.is_start)

    def next_word(self, prior: Prior) -> NextWord:
        """The probability of each word that could come next."""
        softmax = Softmax(self.network.shortlist, self.query, self._logits(), prior)
        return NextWord(softmax.listed_ids, softmax.listed_probabilities, self.length, softmax.at)

    def _logits(self) -> Array:
        return self.network.shortlist.logits(self._product)
