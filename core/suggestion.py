"""What a session answers."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from models.ngrams.stupid_backoff import Match


def mask(word: str) -> str:
    """A word with all but its first letter as stars."""
    return word[:1] + "*" * (len(word) - 1)


@dataclass(frozen=True)
class Suggestion:
    """A word or a phrase on offer, with its score."""

    word: str  # folded
    text: str  # as it would be written
    replaces: int  # characters before the cursor
    score: float
    typed: float = 1.0  # a factor of the score: P(the case and spelling typed | word)
    censored: bool = False  # safe mode keeps it out of the list
    is_expansion: bool = False  # it is an abbreviation's text, or a remembered one
    is_added: bool = False  # it is a word that the user added
    is_correction: bool = False  # it does not start with the letters typed
    shared: float = 0.0  # the part of the score that came from other spellings

    @property
    def shown(self) -> str:
        return mask(self.text) if self.censored else self.text


class Replacement(NamedTuple):
    """What could be written in place of a doubt."""

    text: str
    likelihood: float  # of the slip, if this was meant


class Doubt(NamedTuple):
    """A word or two that may be wrong."""

    start: int
    end: int
    written: str
    replacements: tuple[Replacement, ...]  # the likeliest first


class BreakdownRow(NamedTuple):
    """One word of a breakdown."""

    suggestion: Suggestion
    match: Match
    score: float
    base: float | None = None  # the n-grams' weighted probability; None under Stupid Backoff
    factors: Mapping[str, float] = {}  # by source; they multiply the base
    shares: Mapping[str, float] = {}  # by source; they are then added
    fits: Mapping[str, float] = {}  # by source; they multiply that sum


class Finding(NamedTuple):
    """What a source makes of the document, such as its topics."""

    title: str
    entries: list[tuple[str, float | None]]  # each with a share to draw as a bar, or none
    legend: str = ""


class Breakdown(NamedTuple):
    """How the scores of a list came about, word by word and source by source."""

    method: str
    context: list[str]  # the tokens that the n-grams saw, fit to be shown
    rows: list[BreakdownRow]
    findings: list[Finding]
    meanings: Mapping[str, str]  # of each source


class Standing(NamedTuple):
    """Why one word ranks where it does."""

    verdict: str
    breakdown: Breakdown  # with its row, if it has a score
