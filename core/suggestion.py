"""What the predictor answers."""

from dataclasses import dataclass

from core.selection.safe_mode import mask
from models.ngrams.stupid_backoff import Match


@dataclass(frozen=True)
class Suggestion:
    word: str  # folded
    text: str  # as it would be written
    replaces: int  # characters before the cursor
    score: float
    censored: bool = False  # safe mode keeps it out of the list

    @property
    def shown(self) -> str:
        return mask(self.text) if self.censored else self.text


@dataclass(frozen=True)
class Explanation:
    """One row of the score breakdown."""

    suggestion: Suggestion
    match: Match
    score: float


@dataclass(frozen=True)
class Breakdown:
    method: str
    context: list[str]  # the tokens that the n-grams saw, fit to be shown
    rows: list[Explanation]
