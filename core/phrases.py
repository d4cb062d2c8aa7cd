"""The words after the top suggestion, when they are likely enough to offer with it."""

from collections.abc import Iterator, Sequence
from itertools import islice

from core.learning.store import WordStore
from core.sources.evidence import ORDERS
from models.text.tokens import END, fold, is_word

LEAST_CHANCE = 0.35  # that the whole phrase is right; chosen with benchmarks/phrases.py
MOST_WORDS = 10
OFTEN = 3  # uses


def repeated_words(
    store: WordStore, recent: Sequence[str], top: str, top_chance: float, least_chance: float
) -> list[str]:
    """How the user has often gone on after `top`, in a sentence with these last tokens."""
    history = [fold(token) for token in recent]
    start = max((place for place, token in enumerate(history) if token == END), default=0)
    habit = _chain(store, history[start:], least_chance)
    if next(habit, None) != top:  # the habit alone does not make `top` likely, but its letters may
        habit = _chain(store, [*history[start:], top], least_chance / top_chance)
    return list(islice(habit, MOST_WORDS))


def _chain(store: WordStore, history: list[str], least_chance: float) -> Iterator[str]:
    chance = 1.0
    while True:
        total, followers = store.followers(history[1 - ORDERS :])
        word, uses = max(followers, key=lambda follower: follower[1], default=("", 0))
        if uses < OFTEN or not is_word(word) or (chance := chance * uses / total) < least_chance:
            return
        yield word
        history.append(word)
