"""What the large model is asked from another process. These need none of its libraries."""

from typing import NamedTuple

from models.network import Prior


class WordQuestion(NamedTuple):
    """Asks for the next word's probabilities. With no prefix in its prior, it costs one pass."""

    text: str  # before the word, with its secrets hidden
    prior: Prior
    preamble: str = ""  # read before the text


class PhraseQuestion(NamedTuple):
    """Asks for the words that are likely to follow a text."""

    text: str
    least_probability: float
    preamble: str = ""


Question = WordQuestion | PhraseQuestion
