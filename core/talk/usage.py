"""How much each sentence is used: how often and how lately it was said, or its place in a bank."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from core.talk.bank import Groups
from core.talk.sentence_index import SentenceIndex
from models.folder import Array
from models.text.sentences import split_sentences
from models.text.tokenizer import Tokenizer

RECENT = 200  # messages ago, at which a use counts for three quarters
PART_SHARE = 0.5  # of a use, for each sentence of a message that has several
BANKED = 0.6  # uses, for the first phrase of a group
BANKED_HALF_AT = 20  # the place in a group at which a phrase counts for half of that
FIRST_SORTED = 200  # candidates; few searches read further, so the others are seldom sorted


class _Sayings(NamedTuple):
    """The times that some texts were said, newest first."""

    texts: list[str]
    numbers: Array  # of their sentences, in the index
    ages: Array  # in messages

    def weights(self) -> Array:
        return 0.5 + 0.5 / (1 + self.ages / RECENT)

    def after(self, older: "_Sayings", messages: int) -> "_Sayings":
        """These and some older ones, which have aged by so many messages."""
        return _Sayings(
            self.texts + older.texts,
            np.concatenate([self.numbers, older.numbers]),
            np.concatenate([self.ages, older.ages + messages]),
        )

    def without(self, gone: Array) -> "_Sayings":
        """These, as if the messages of some ages, in rising order, had never been said."""
        kept = np.flatnonzero(np.isin(self.ages, gone, invert=True))
        ages = self.ages[kept]
        texts = [self.texts[place] for place in kept.tolist()]
        return _Sayings(texts, self.numbers[kept], ages - gone.searchsorted(ages))


class Usage:
    """Holds a bank's phrases and a history's messages, and ranks the sentences in them."""

    def __init__(self, bank: Groups, tokenizer: Tokenizer) -> None:
        self.index = SentenceIndex()
        self._tokenizer = tokenizer
        phrases = [phrase for group in bank.values() for phrase in group]
        places = np.array([place for group in bank.values() for place in range(len(group))])
        numbers = np.array(self.index.add(phrases), np.intp)  # the lowest, in the bank's order
        # By number, the first wording of each sentence, and its most uses in any group.
        _, firsts = np.unique(numbers, return_index=True)
        self._bank_texts: list[str] = [phrases[first] for first in firsts.tolist()]
        self._bank_uses = np.zeros(len(self.index))
        np.maximum.at(self._bank_uses, numbers, BANKED / (1 + places / BANKED_HALF_AT))
        self._messages = self._sayings([], [])
        self._parts = self._sayings([], [])  # the sentences of the messages that have several
        self._tally()

    def add(self, messages: list[str]) -> None:
        """Count some messages, newest first, that are newer than all the others."""
        parts: list[str] = []
        ages: list[int] = []
        for age, message in enumerate(messages):
            sentences = split_sentences(message, self._tokenizer)
            if len(sentences) > 1:
                parts += sentences
                ages += [age] * len(sentences)
        count = len(messages)
        self._messages = self._sayings(messages, range(count)).after(self._messages, count)
        self._parts = self._sayings(parts, ages).after(self._parts, count)
        self._tally()

    def remove(self, message: str, *, only_latest: bool) -> None:
        """Take back every time that a message was said, or only the latest."""
        ages = [age for age, text in enumerate(self._messages.texts) if text == message]
        gone = np.array(ages[:1] if only_latest else ages, np.intp)
        self._messages = self._messages.without(gone)
        self._parts = self._parts.without(gone)
        self._tally()

    def uses(self, number: int) -> float:
        """How many uses a sentence counts for."""
        return float(self._uses[number])

    def text(self, number: int) -> str:
        """A sentence as it was last said alone, or else within a message, or as the bank has it."""
        place = int(self._first_places[number])
        for texts in (self._messages.texts, self._parts.texts):
            if place < len(texts):
                return texts[place]
            place -= len(texts)
        return self._bank_texts[number]

    def most_used_first(self, numbers: Array) -> Iterator[int]:
        """Those of some sentences that are in use. Of two that tie, the newer comes first."""
        uses = self._uses[numbers]
        cut = 0.0
        if len(uses) > FIRST_SORTED:
            cut = np.partition(uses, -FIRST_SORTED)[-FIRST_SORTED]
        yield from self._sorted(numbers[uses > cut])
        yield from self._sorted(numbers[(uses <= cut) & (uses > 0)])

    def _sorted(self, numbers: Array) -> list[int]:
        order = np.lexsort((self._first_places[numbers], -self._uses[numbers]))
        return list(numbers[order].tolist())

    def _sayings(self, texts: list[str], ages: Sequence[int]) -> _Sayings:
        return _Sayings(texts, np.array(self.index.add(texts), np.intp), np.array(ages, np.intp))

    def _tally(self) -> None:
        """Sum the uses of every sentence again, since each message ages all those before it."""
        numbers = np.concatenate([self._messages.numbers, self._parts.numbers])
        weights = np.concatenate([self._messages.weights(), PART_SHARE * self._parts.weights()])
        self._uses = np.zeros(len(self.index))
        np.add.at(self._uses, numbers, weights)
        banked = self._uses[: len(self._bank_uses)]
        np.maximum(banked, self._bank_uses, out=banked)
        # Where each sentence first stands among the messages, then the parts, then the bank.
        self._first_places = len(numbers) + np.arange(len(self.index))
        np.minimum.at(self._first_places, numbers, np.arange(len(numbers)))
