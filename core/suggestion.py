"""What the predictor answers."""

from dataclasses import dataclass, field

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
    base: float | None = None  # the n-grams' probability; None under Stupid Backoff
    factors: dict[str, float] = field(default_factory=dict)  # by source; they multiply the base


@dataclass(frozen=True)
class Finding:
    """What a source makes of the document, such as its topics."""

    title: str
    entries: list[tuple[str, float | None]]  # each with a share to draw as a bar, or none
    legend: str = ""


@dataclass(frozen=True)
class Breakdown:
    method: str
    context: list[str]  # the tokens that the n-grams saw, fit to be shown
    rows: list[Explanation]
    findings: list[Finding]
