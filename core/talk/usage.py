"""How likely each sentence is to be next: by its uses, its place in a bank, and the last one."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from core.talk.bank import Groups
from core.talk.sentence_index import SentenceIndex, plain_words
from core.talk.weights import Weights
from models.folder import Array
from models.language import Language
from models.text.sentences import split_sentences

RECENT = 200  # messages ago, at which a use counts for three quarters
PART_SHARE = 0.5  # of a use, for each sentence of a message that has several
BANKED = 0.6  # uses, for the first phrase of a group
BANKED_HALF_AT = 20  # the place in a group at which a phrase counts for half of that
USES_POWER = 3  # a sentence that was said twice is far likelier again than one said once
RARE = 0.02  # of the sentences, at most, have a rare word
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

    def __init__(self, bank: Groups, language: Language, weights: Weights) -> None:
        self.index = SentenceIndex(language.stem)
        self._tokenizer, self._weights = language.tokenizer, weights
        self._last_message = ""
        phrases = [phrase for group in bank.values() for phrase in group]
        places = np.array([place for group in bank.values() for place in range(len(group))])
        numbers = np.array(self.index.add(phrases), np.intp)  # the lowest, in the bank's order
        # By number, the first wording of each sentence, and its most uses in any group.
        _, firsts = np.unique(numbers, return_index=True)
        self._bank_texts: list[str] = [phrases[first] for first in firsts.tolist()]
        groups = np.repeat(np.arange(len(bank)), [len(group) for group in bank.values()] or 0)
        self._bank_groups = groups[firsts]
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

    def follow(self, message: str) -> None:
        """Favour the sentences that follow on from a message. With "", favour none."""
        self._last_message = message
        self.priors: Array = self._uses**USES_POWER  # by number; 0 if it is no longer in use
        if message:
            self.priors *= self._following(message)

    def text(self, number: int) -> str:
        """A sentence as it was last said alone, or else within a message, or as the bank has it."""
        place = int(self._first_places[number])
        for texts in (self._messages.texts, self._parts.texts):
            if place < len(texts):
                return texts[place]
            place -= len(texts)
        return self._bank_texts[number]

    def age_of(self, number: int) -> int:
        """A rank that is lowest for the sentence that was said last, and highest in the bank."""
        return int(self._first_places[number])

    def likeliest_first(self, numbers: Array) -> Iterator[int]:
        """Those of some sentences that are in use. Of two that tie, the newer comes first."""
        priors = self.priors[numbers]
        cut = 0.0
        if len(priors) > FIRST_SORTED:
            cut = np.partition(priors, -FIRST_SORTED)[-FIRST_SORTED]
        yield from self._sorted(numbers[(priors >= cut) & (priors > 0)])
        yield from self._sorted(numbers[(priors < cut) & (priors > 0)])

    def _following(self, message: str) -> Array:
        """For each sentence, how many times likelier it is after a message."""
        index, weights, said = self.index, self._weights, self._messages.numbers
        last = index.number_of(message)
        factors = np.ones(len(index))
        np.add.at(factors, said[:-1][said[1:] == last], weights.has_followed)
        groups = self._bank_groups
        if last is not None and last < len(groups):
            factors[: len(groups)][groups == groups[last]] *= 1 + weights.same_group
        most = RARE * np.count_nonzero(self._uses)
        words = plain_words(message).split()
        rare = (w for w in words if np.count_nonzero(self._uses[index.by_word.having([w])]) <= most)
        factors[index.by_word.having(rare)] *= 1 + weights.same_word
        if last is not None:
            factors[last] = 1
        return factors

    def _sorted(self, numbers: Array) -> list[int]:
        order = np.lexsort((self._first_places[numbers], -self.priors[numbers]))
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
        self.follow(self._last_message)
