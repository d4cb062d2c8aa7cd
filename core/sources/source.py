"""What a source is given, and what it may answer. It overrides only the calls that it needs."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Self

from core.learning.store import WordStore
from core.mixing.adapted import Adapted, Factor
from core.mixing.evidence import Evidence, Trust
from core.mixing.mixture import Mixture
from core.neural.advisors import Advisor
from core.neural.inbox import Inbox
from core.policy import Policy
from core.reading.document import Document
from core.sources.ngrams import Ngrams
from core.suggestion import Finding, Suggestion
from models.folder import Array
from models.model import Model


class Setup(NamedTuple):
    """What there is when an engine starts."""

    model: Model
    ngrams: Ngrams
    trust: Trust  # this source's: its defaults, under what was tuned for the language
    is_alone: bool = False  # the method is this source and a plain base, as in Trnka's work
    topic_options: tuple[str, ...] = ()  # each NAME=VALUE
    store: WordStore | None = None
    advisor: Advisor | None = None


@dataclass(frozen=True, eq=False)
class Situation:
    """What there is at the start of a word."""

    document: Document
    base: Array  # the n-grams' score for every id
    policy: Policy
    inbox: Inbox


class Leader(NamedTuple):
    """The top suggestion, which a phrase would start with."""

    suggestion: Suggestion
    prefix: str
    chance: float  # P(it | the prefix)


class Source:
    name: ClassVar[str]  # in `--without`, the score panel and the weights
    meaning: ClassVar[str] = ""  # what it says of a word, for the panel's legend
    trust: ClassVar[Trust] = {}
    in_mixture: ClassVar[bool] = True  # otherwise it has a method of its own name

    def __init__(self, setup: Setup) -> None:
        self.model = setup.model

    @classmethod
    def open(cls, setup: Setup) -> Self | None:
        """None if there is nothing for it to work from."""
        return cls(setup)

    def prepare(self) -> None:
        """Do ahead of time what would otherwise hold up a key."""

    def factor(self, situation: Situation) -> Factor | None:
        """Once a word: what to multiply the n-grams' probabilities by."""
        return None

    def evidence(self, situation: Situation, adapted: Adapted) -> Iterable[Evidence]:
        """Once a word: distributions of its own, to be mixed in."""
        return ()

    def fit(self, situation: Situation) -> Array | None:
        """Once a word: by id, what to multiply the whole score by."""
        return None

    def late_evidence(self, situation: Situation, prefix: str, rest: Mixture) -> Evidence | None:
        """At every letter: the best that has come to the inbox so far."""
        return None

    def phrase(self, situation: Situation, leader: Leader, least_chance: float) -> list[str]:
        """The words after the leader, as far as all of it has that chance."""
        return []

    def findings(self, situation: Situation, show: Callable[[str], str]) -> list[Finding]:
        """For the score panel. A word is fit for the screen once it has been through `show`."""
        return []
