"""Tunes the neural model's weight in the mixture, on the same held-out documents as `tune`."""

import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path

import click
import numpy as np

from benchmarks.tune import Sample, fit_trust, learnt_store, tuning_jobs, write_weights
from core.context import Passage
from core.methods import Method
from core.neural.advisors import WaitingAdvisor
from core.predictor import Predictor
from core.selection.selector import Selector
from core.weights import neural_features, tuned_weights
from models.model import Model
from models.text.tokens import WORD, fold

PARTS = ("neural", "document", "you")


def samples(folder: Path, texts: list[str], earlier: list[str]) -> list[Sample]:
    model, found = Model(folder), []
    advisor = WaitingAdvisor(model)
    with tempfile.TemporaryDirectory() as home:
        store = learnt_store(Path(home), earlier, model)
        predictor = Predictor(model, Method("neural"), Selector(), store, advisor)
        assert predictor.neural
        for word in (word for text in texts for word in WORD.finditer(text)):
            passage, folded = Passage(word.string[: word.start()]), fold(word.group())
            plain, index = predictor.plain_outlook(passage), predictor.combiner.reader.id(folded)
            forecast, is_known = plain.forecast, index < len(model.vocabulary)
            opinion = advisor.words.opinion(predictor.neural.question(plain, passage, ""))
            relative = forecast.source_weights()
            chances = {
                name: amount / (relative[name] * forecast.weight)
                for name, amount in forecast.shares_of(index, "").items()
            }
            chances["neural"] = sum(p for w, p in opinion.novel.items() if fold(w) == folded)
            chances["neural"] += opinion.by_case[:, index].sum() if is_known else 0
            features = neural_features(relative, opinion.context_tokens)
            if is_known or any(chances.values()):
                found.append(
                    (
                        [float(forecast.adapted[index]) if is_known else 0.0],
                        np.array([chances.get(part, 0) for part in PARTS]),
                        np.array([features.get(part, [0, 0]) for part in PARTS]),
                    )
                )
    return found


@click.command(help=__doc__)
@click.argument("data", type=Path)
@click.option("--model", required=True, type=Path, help="The model that `tune` made.")
@click.option("--words", default=1000, help="Typed from each held-out source.")
def main(data: Path, model: Path, words: int) -> None:
    jobs = tuning_jobs(data, words)
    with ProcessPoolExecutor(2) as pool:
        results = pool.map(samples, [model] * len(jobs), *zip(*jobs, strict=True))
        base, found, features = map(np.array, zip(*(s for r in results for s in r), strict=True))
    likelihood, trust = fit_trust(base[:, 0], found, features, np.array([[2.0, 0], [0, 1], [0, 1]]))
    print(f"perplexity {np.exp(-likelihood):.1f}")
    neural = dict(zip(PARTS, trust.round(3).tolist(), strict=True))
    write_weights(replace(tuned_weights(), neural=neural))


if __name__ == "__main__":
    main()
