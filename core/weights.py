"""The mixture's tuned weights. The tuning benchmarks write weights.json."""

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


def neural_features(relative: dict[str, float], context_tokens: int) -> dict[str, list[float]]:
    """Beside the neural model, a source's weight depends on its weight without it, and the
    model's own on how much context it had."""
    features = {source: [1, log(weight)] for source, weight in relative.items()}
    return features | {"neural": [1, log(context_tokens)]}


def _exp_dot(coefficients: list[float], features: list[float]) -> float:
    return exp(sum(a * b for a, b in zip(coefficients, features, strict=True)))


@dataclass(frozen=True)
class Weights:
    topic_alpha: float
    style_word_power: float
    trust: dict[str, list[float]]  # by source and order: a coefficient for each trust feature
    neural: dict[str, list[float]]  # by source: the same for the neural features

    def of(self, source: str, evidence: Evidence, best_probability: float) -> float:
        """The weight of some evidence, where the shipped model's is 1."""
        features = trust_features(evidence, best_probability)
        return _exp_dot(self.trust[f"{source} {evidence.order}"], features)

    def with_neural(self, relative: dict[str, float], context_tokens: int) -> dict[str, float]:
        """Each source's weight, and the neural model's, on the same scale."""
        features = neural_features(relative, context_tokens)
        return {source: _exp_dot(self.neural[source], each) for source, each in features.items()}


@cache
def tuned_weights() -> Weights:
    return Weights(**json.loads(WEIGHTS_FILE.read_bytes()))
