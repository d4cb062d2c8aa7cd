"""Every choice in topic adaptation. `--topic-option NAME=VALUE` sets any of them."""

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from math import isfinite
from typing import Any, Literal, get_args

from models.errors import ForewordError


@dataclass(frozen=True)
class TopicOptions:
    """The choices, with the values that `--method topic` starts from."""

    # The document's vector
    frequency: bool = True  # off: only a word's latest use counts
    recency: float = 0.995  # a word's weight is multiplied by this at each later token
    inverse_topic_frequency: bool = True
    stemming: bool = False

    # From similarities to P(topic | document)
    similarity: Literal["cosine", "jaccard", "bayes"] = "cosine"
    polarize: bool = True
    gamma: float = 30.0  # 0 turns the smoothing off
    least_cosine: float = 0.02  # a document that is no nearer to any topic is off topic

    # Applying it. The hybrid measures best, and needs no n-grams by topic.
    application: Literal["hybrid", "frequencies", "both"] = "hybrid"
    rescale: bool = True
    binning: bool = True
    sparse_lambda: float = 1.0  # on-demand smoothing; 0 turns it off
    nearest: int = 50  # the topics that make up P(word | topics)
    sharpness: float = 3.0  # the power to which their weights are raised
    topic_share: float = 0.55  # their share in it; the corpus has the rest
    alpha: float = 0.9
    ratio: bool = True  # divide by P(word), which the n-grams have already counted

    def __post_init__(self) -> None:
        for name in ("recency", "topic_share", "alpha"):
            if getattr(self, name) > 1:
                raise ForewordError(f"topic option {name} must be from 0 to 1")
        if self.nearest < 1:
            raise ForewordError("topic option nearest must be 1 or more")

    def changed(self, assignments: Iterable[str]) -> "TopicOptions":
        """These options, with some changed by texts of the form NAME=VALUE."""
        kinds = {field.name: field.type for field in fields(self)}
        changes = {}
        for name, _, text in (each.partition("=") for each in assignments):
            if name not in kinds:
                raise ForewordError(f"no topic option is called {name}; try {', '.join(kinds)}")
            changes[name] = _parse(name, text, kinds[name])
        return replace(self, **changes)


def _parse(name: str, text: str, kind: Any) -> Any:
    if kind in (int, float):
        try:
            if isfinite(value := kind(text)) and value >= 0:
                return value
        except (ValueError, OverflowError):
            pass
        raise ForewordError(f"topic option {name} must be a number, 0 or more")
    choices = {"true": True, "false": False} if kind is bool else {c: c for c in get_args(kind)}
    if text not in choices:
        raise ForewordError(f"topic option {name} must be {' or '.join(choices)}")
    return choices[text]
