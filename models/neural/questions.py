"""What the neural model is asked and answers. These need none of its libraries."""

from typing import NamedTuple

from models.folder import Array


class Question(NamedTuple):
    text: str  # before the word, with its secrets hidden
    prefix: str  # folded; empty for a first look, which costs one pass
    scores: Array  # the n-gram mixture's, by word id
    novel: dict[str, float]  # and for words beyond the vocabulary, as written
    preamble: str = ""  # read before the text


class Opinion(NamedTuple):
    context_tokens: int  # without any preamble's
    by_case: Array  # P(word), starting in lower case and with a capital, by word id
    novel: dict[str, float]  # P(word), as written


class PhraseQuestion(NamedTuple):
    text: str  # up to and including the top word
    least_chance: float
    preamble: str = ""
