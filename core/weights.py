"""The mixture's tuned weights. `python -m benchmarks.tune` writes weights.json."""

import json
from dataclasses import dataclass
from functools import cache
from math import exp, log
from pathlib import Path

from core.sources.evidence import Evidence

WEIGHTS_FILE = Path(__file__).with_name("weights.json")


def trust_features(evidence: Evidence, best_probability: float) -> list[float]:
    """What a source's weight depends on: how much it has seen, how many different words that
    was, and how sure the shipped model is without it."""
    return [1, log(evidence.uses), log(len(evidence.ids)), log(best_probability)]


@dataclass(frozen=True)
class Weights:
    topic_alpha: float
    style_word_power: float
    trust: dict[str, list[float]]  # by source and order: a coefficient for each trust feature

    def of(self, source: str, evidence: Evidence, best_probability: float) -> float:
        """The weight of some evidence, where the shipped model's is 1."""
        features = trust_features(evidence, best_probability)
        pairs = zip(self.trust[f"{source} {evidence.order}"], features, strict=True)
        return exp(sum(coefficient * feature for coefficient, feature in pairs))


@cache
def tuned_weights() -> Weights:
    return Weights(**json.loads(WEIGHTS_FILE.read_bytes()))
