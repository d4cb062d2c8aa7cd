"""Measures how often a wanted phrase is on show. With --write, it first fits the finder's weights.

Every other request and routine is fitted to, and the rest are reported on.
"""

import json
import random
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from math import log
from pathlib import Path
from statistics import fmean

import click

from core.talk.bank import SHIPPED, shipped_bank
from core.talk.finder import Finder, Recalled
from core.talk.places import SENTENCES
from core.talk.sentence_index import plain_words
from core.talk.weights import FILE, Weights, fitted_weights
from models.language import Language

DAYS, SAID = 14, 0.7  # on each day, each phrase of each routine has that chance of being said
ASIDE = 0.5  # the chance that some other phrase is said after one
CAUTION = 0.004  # the cost of a weight, for the square of its logarithm
NOT_FOUND = 1e-3  # the probability that a phrase which is not offered counts as having
FACTORS = (2, 1.4, 1.15)  # by which a weight is moved, in each round
AT_MOST_ONE = ("by_words", "begun", "other_form", "slip", "stray", "length_power", "place_power")
ENGLISH = Language()
BANK = shipped_bank(ENGLISH)

Outcome = tuple[str, list[Recalled]]  # the phrase that was wanted, and all that was found
Rows = list[list[str]]


def read_rows(name: str) -> Rows:
    """The cells of each line of a file beside this one."""
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return [line.split(" | ") for line in lines if not line.startswith("#")]


def said_once() -> list[str]:
    """A long history: the everyday sentences that are not in the bank."""
    files = sorted(ENGLISH.folder.glob("everyday/*.txt"))
    return [line for file in files for line in file.read_text("utf-8").splitlines()[SHIPPED:]]


def ask_for(requests: Rows, weights: Weights, history: Sequence[str] = ()) -> Iterator[Outcome]:
    """Type each request whole."""
    finder = Finder(history, BANK, ENGLISH, weights)
    for typed, wanted in requests:
        yield wanted, finder.find(typed, 100, bool)


def live_through(routines: Rows, weights: Weights) -> Iterator[Outcome]:
    """Say the routines on some days, and look for each phrase by its start or by a word."""
    finder, draw = Finder(said_once(), BANK, ENGLISH, weights), random.Random(1)
    for _ in range(DAYS):
        for phrase in _day(routines, draw):
            by_start, by_word = (
                phrase[: draw.randrange(4)],
                max(plain_words(phrase).split(), key=len)[:4],
            )
            yield phrase, finder.find(draw.choice([by_start, by_word]), 100, bool)
            finder.add(phrase)
            finder.follow(phrase)


def _day(routines: Rows, draw: random.Random) -> Iterator[str]:
    others = list(chain(*BANK.values()))
    for phrase in chain(*draw.sample(routines, len(routines))):
        if draw.random() < SAID:
            yield phrase
            if draw.random() < ASIDE:
                yield draw.choice(others)


def log_probability(outcomes: Iterator[Outcome]) -> float:
    """Of the wanted phrase, on average."""
    return fmean(
        log(NOT_FOUND + sum(each.probability for each in found if each.text == wanted))
        for wanted, found in outcomes
    )


def share_on_show(outcomes: Iterator[Outcome]) -> float:
    """How often the wanted phrase has one of the places."""
    return fmean(wanted in [each.text for each in found[:SENTENCES]] for wanted, found in outcomes)


def fitted(weights: Weights, score: Callable[[Weights], float]) -> Weights:
    """Move one weight at a time, for as long as that raises the score."""
    best = score(weights)
    for factor in FACTORS:
        for name in Weights._fields:
            for step in (factor, 1 / factor):
                while name not in AT_MOST_ONE or getattr(weights, name) * step <= 1:
                    tried = weights._replace(**{name: getattr(weights, name) * step})
                    if (reached := score(tried)) < best + 1e-3:
                        break
                    weights, best = tried, reached
    return weights


@click.command(help=__doc__)
@click.option("--write", is_flag=True)
def main(write: bool) -> None:
    requests, routines = read_rows("requests.txt"), read_rows("routines.txt")

    def score(weights: Weights) -> float:
        by_words = log_probability(ask_for(requests[::2], weights))
        cost = CAUTION * sum(log(each) ** 2 for each in weights)
        return by_words + log_probability(live_through(routines[::2], weights)) - cost

    weights = fitted_weights()
    if write:
        weights = fitted(Weights._make(1 for _ in weights), score)
        rounded = {name: float(f"{value:.3g}") for name, value in weights._asdict().items()}
        FILE.write_text(json.dumps(rounded, indent=1) + "\n")
    blind = weights._replace(has_followed=0, same_group=0, same_word=0)
    for name, history in (("Requests", []), ("Requests, after a long history", said_once())):
        print(f"{name}: {share_on_show(ask_for(requests[1::2], weights, history)):.0%}")
    for name, each in (("Routines", weights), ("Routines, without the last message", blind)):
        print(f"{name}: {share_on_show(live_through(routines[1::2], each)):.0%}")


if __name__ == "__main__":
    main()
