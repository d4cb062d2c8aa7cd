"""The weights by which sentences are ranked. `benchmarks.finder.fit` writes their file."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

FILE = Path(__file__).with_name("weights.json")


class Weights(NamedTuple):
    """Each is a factor in a sentence's score, unless it is called a power."""

    by_words: float  # a match by words, beside a match by the start
    begun: float  # a word of which only the start was typed, beside the word itself
    other_form: float
    slip: float  # for each wrong letter
    stray: float  # a typed word that the sentence lacks, times the share of sentences that have it
    length_power: float  # how much a short sentence is preferred
    place_power: float  # how much its place in the bank counts in a match by words
    has_followed: float  # added for each time that it came after the last message
    same_group: float  # added if it is in the last message's group of the bank
    same_word: float  # added if it has a rare word of the last message


@cache
def fitted_weights() -> Weights:
    """The weights that come with Foreword."""
    return Weights(**json.loads(FILE.read_bytes()))
