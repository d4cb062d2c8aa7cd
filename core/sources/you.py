"""The 1- to 4-grams that have been learnt from the user, and the words that they added."""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import islice
from math import log
from typing import ClassVar, NamedTuple, Self

import numpy as np

from core.learning.sentences import ORDERS
from core.mixing.adapted import LIKELY, Adapted, Factor
from core.mixing.evidence import Evidence, Trust
from core.sources.counts import counted, fits
from core.sources.source import Leader, Setup, Situation, Source
from models.folder import Array
from models.text.tokens import END, fold, is_word
from models.vocabulary import FIRST_WORD_ID, UNKNOWN_ID

HELD_WORDS = 4000  # the most used, kept in memory; rarer novel words are looked up by prefix
# The user's rate of a word, over the corpus's, is a factor on it. These were set on held-out text.
CORPUS_WORDS = 50_000  # of the user's own, that the corpus's rates count for
MOST_OWN_SHARE = 0.75
RATE_POWER = 0.7
UNUSUAL_RATE = 1e-5  # a rarer word needs a share besides, since no factor lifts it far enough
RAISED = 4  # times its usual rate, for a word to be looked at though it is unlikely
OFTEN = 3  # uses, before a sequence is offered as a phrase
LONGEST_PHRASE = 10  # words


class _Counts(NamedTuple):
    ids: Array
    uses: Array
    novel: dict[str, int]
    total: int

    def shares(
        self, known: Array | float, novel: float
    ) -> tuple[tuple[Array, Array], dict[str, float]]:
        """The uses of known and of novel words, each times its scale."""
        return (self.ids, self.uses * known), {word: n * novel for word, n in self.novel.items()}


class _Held(NamedTuple):
    """What is kept in memory of one version of the store."""

    added: _Counts
    unusual: _Counts  # among the most used
    least_uses: int  # of the most used, if there are others
    factors: Array | None  # by id
    raised: Array  # ids


class YouSource(Source):
    name = "you"
    meaning = "used in your earlier writing"
    trust: ClassVar[Trust] = {
        "added": (-8.5, 1),  # each is as likely as a fairly common word
        "order 1": (-5, 0.4, 0, 0),
        "order 2": (-3.8, 0, 0.5, 0),
        "order 3": (-2.5, 0.8, -0.8, 0),
        "order 4": (-2, 0.7, -0.7, 0),
    }

    def __init__(self, setup: Setup) -> None:
        assert setup.store
        self._store, self._vocabulary = setup.store, setup.model.vocabulary
        self._unigrams = setup.ngrams.unigrams
        self._corpus = setup.model.ngrams.unigrams.counts
        # Each takes the store's version first, so that what is remembered cannot be stale.
        self._held = lru_cache(maxsize=1)(self._read_held)
        self._followers = lru_cache(maxsize=2000)(self._read_followers)
        self._rare = lru_cache(maxsize=1000)(lambda _, *asked: self._store.novel_words(*asked))

    @classmethod
    def open(cls, setup: Setup) -> Self | None:
        return cls(setup) if setup.store else None

    def factor(self, situation: Situation) -> Factor | None:
        *_, factors, raised = self._held(self._store.last_version)
        if factors is None:
            return None
        lifts = raised[situation.base[raised] * factors[raised] > 2 * LIKELY]
        return Factor(factors.__getitem__, lifts)

    def evidence(self, situation: Situation, adapted: Adapted) -> Iterator[Evidence]:
        version = self._store.last_version
        added, unusual, least_uses, factors, _ = self._held(version)
        if added.total:
            known, novel = added.shares(1 / added.total, 1 / added.total)
            yield Evidence("added", (1, log(added.total)), *known, novel, is_users=True)
        if factors is None:
            return
        if unusual.total or least_uses:
            yield self._unusual_words(unusual, least_uses, situation.base, adapted)
        recent = tuple(map(fold, situation.document.recent))
        for order in range(2, min(ORDERS, len(recent) + 1) + 1):
            followers = self._followers(version, recent[1 - order :])
            if not (len(followers.ids) or followers.novel):
                return
            one_use = 1 / followers.total
            yield counted(order, followers.total, adapted, *followers.shares(one_use, one_use))

    def phrase(self, situation: Situation, leader: Leader, least_chance: float) -> list[str]:
        """How the user has often gone on, in a sentence with these last tokens."""
        history, top = [fold(token) for token in situation.document.recent], leader.suggestion.word
        start = max((place for place, token in enumerate(history) if token == END), default=0)
        habit = self._habit(history[start:], least_chance)
        if next(habit, None) != top:  # the habit alone does not make it likely, but its letters may
            habit = self._habit([*history[start:], top], least_chance / leader.chance)
        return list(islice(habit, LONGEST_PHRASE))

    def _habit(self, history: list[str], least_chance: float) -> Iterator[str]:
        chance = 1.0
        while True:
            total, followers = self._store.followers(history[1 - ORDERS :])
            word, uses = max(followers, key=lambda follower: follower[1], default=("", 0))
            chance *= uses / max(total, 1)
            if uses < OFTEN or not is_word(word) or chance < least_chance:
                return
            yield word
            history.append(word)

    def _unusual_words(
        self, words: _Counts, least_uses: int, base: Array, adapted: Adapted
    ) -> Evidence:
        # By the n-grams alone: for so many words, the factors would cost more than they tell.
        known_fits, novel_fit = fits(words.ids, base.take, self._unigrams)
        total = float(words.uses @ known_fits) + novel_fit * (
            sum(words.novel.values()) + least_uses
        )
        complete = partial(self._rare_words, least_uses, novel_fit / total) if least_uses else None
        shares = words.shares(known_fits / total, novel_fit / total)
        return counted(1, words.total + least_uses, adapted, *shares, complete)

    def _rare_words(self, most_uses: int, one_use: float, prefix: str) -> dict[str, float]:
        found = self._rare(self._store.last_version, prefix, most_uses)
        return {word: one_use * uses for word, uses in found}

    def _read_held(self, _version: object) -> _Held:
        rows = self._store.most_used(HELD_WORDS)
        added = self._numbered([(fold(form), 1) for form in self._store.added()])
        ids, uses, novel, total = self._numbered(rows)
        least_uses = rows[-1][1] if len(rows) == HELD_WORDS else 0
        rates = self._corpus[ids] / self._corpus[FIRST_WORD_ID:].sum()
        own_share = min(total / (total + CORPUS_WORDS), MOST_OWN_SHARE)
        # Of a large store's other words nothing is known here, so they stay as they are.
        ratios = np.full(len(self._corpus), bool(least_uses), np.float32)
        ratios[ids] = uses / max(total, 1) / rates * (rates.sum() if least_uses else 1)
        ratios[:FIRST_WORD_ID] = 1
        factors = (1 - own_share + own_share * ratios) ** RATE_POWER
        ids, uses = ids[rates < UNUSUAL_RATE], uses[rates < UNUSUAL_RATE]
        unusual = _Counts(ids, uses, novel, int(uses.sum()) + sum(novel.values()))
        raised = np.flatnonzero(factors > RAISED)
        return _Held(added, unusual, least_uses, factors if total else None, raised)

    def _read_followers(self, _version: object, history: tuple[str, ...]) -> _Counts:
        total, rows = self._store.followers(history)
        return self._numbered(rows)._replace(total=total)

    def _numbered(self, rows: list[tuple[str, int]]) -> _Counts:
        known, novel = {}, {}
        for word, uses in rows:
            if (index := self._vocabulary.id(word)) != UNKNOWN_ID:
                known[index] = uses
            else:
                novel[word] = uses
        ids, counts = np.array(list(known), np.intp), np.array(list(known.values()), np.float32)
        return _Counts(ids, counts, novel, sum(uses for _, uses in rows))
