"""Tunes the mixture's weights, on documents that are held out of a model trained for this."""

import json
import re
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict, replace
from itertools import product
from pathlib import Path

import click
import numpy as np

from benchmarks.held_out import all_documents, is_held_out, tuning_texts
from core.context import Passage
from core.learning.sentences import SentenceReader
from core.learning.store import WordStore
from core.methods import Method, assemble
from core.sources.evidence import ORDERS
from core.sources.style import Style
from core.weights import WEIGHTS_FILE, Weights, trust_features, tuned_weights
from models.folder import Array
from models.model import Model
from models.text.corpus import find_files
from models.text.tokens import WORD, fold
from models.training.train import Recipe, train

ALPHAS = (0.6, 0.75, 0.9)
STYLE_POWERS = (0.3, 0.6, 0.9)
GRID = list(product(ALPHAS, STYLE_POWERS))
PARTS = [f"{source} {order}" for source in ("document", "you") for order in range(1, ORDERS + 1)]
FEATURES = 4
# Words of earlier writing in the store, for sources that have one author or office.
EARLIER = {"blog_brown": 3_000, "blog_balter": 100_000, "aac_train": 1_000, "enron": 20_000}
STEPS, STEP_SIZE = 400, 0.05
RIDGE = 2e-4  # holds the slopes near zero, so that they carry over to far larger stores

# A word's probability in each cell of the grid and in each part, and each part's features.
Sample = tuple[list[float], Array, Array]


def train_without_held_out(data: Path, folder: Path) -> None:
    """The shipped model's recipe, as docs/model.md has it."""
    misspellings = (data / "wordlists/codespell_misspellings.tsv").read_text(encoding="utf-8")
    excluded = frozenset(re.findall(r"^\S+", fold(misspellings), re.MULTILINE))
    tagged = tuple(find_files([data / "corpus/tagged"]))
    documents = (each for each in all_documents(data / "corpus/train") if not is_held_out(each))
    train(documents, folder, Recipe((1, 2, 3, 4), excluded, True, "fine", 4000, 2_000_000, tagged))


def samples(folder: Path, texts: list[str], earlier: list[str]) -> list[Sample]:
    model = Model(folder)
    with tempfile.TemporaryDirectory() as home:
        return list(_sample_words(model, learnt_store(Path(home), earlier, model), texts))


def learnt_store(home: Path, texts: list[str], model: Model) -> WordStore:
    store = WordStore(home / "words.sqlite", writable=True)
    reader = SentenceReader(model)
    store.learn_new((s for text in texts for s in reader.whole(text)), model.lexicon)
    return store


def _sample_words(model: Model, store: WordStore, texts: list[str]) -> Iterator[Sample]:
    combiner = assemble(model, Method(topic_options=("alpha=1",)), store)
    topic, style = combiner.reweighters
    assert isinstance(style, Style)
    for word in (word for text in texts for word in WORD.finditer(text)):
        passage, index = (
            Passage(word.string[: word.start()]),
            combiner.reader.id(fold(word.group())),
        )
        base, ratios = (
            combiner.backoff.scores(combiner.backoff.history(combiner.reader.read(passage))),
            topic.factors(passage),
        )
        by_alpha = [base if ratios is None else base * ratios**alpha for alpha in ALPHAS]
        by_power = [style.factors(passage, power) for power in STYLE_POWERS]
        cells = [
            float(a[index] * b[index] / np.dot(a, b)) if index < len(base) else 0.0
            for a, b in product(by_alpha, by_power)
        ]
        adapted = by_alpha[1] * by_power[1]
        adapted /= adapted.sum()
        found, features = np.zeros(len(PARTS)), np.zeros((len(PARTS), FEATURES))
        for witness in combiner.witnesses:
            for evidence in witness.evidence(passage, adapted):
                part = PARTS.index(f"{witness.name} {evidence.order}")
                found[part] = evidence.probabilities[evidence.ids == index].sum()
                features[part] = trust_features(evidence, float(adapted.max()))
        if cells[0] or found.any():
            yield cells, found, features


def fit_trust(base: Array, found: Array, features: Array, trust: Array) -> tuple[float, Array]:
    """Raise the words' mean log probability by Adam. A part that is absent has no features."""
    mean, spread = np.zeros_like(trust), np.zeros_like(trust)
    for step in range(1, STEPS + 1):
        weights = np.exp(np.einsum("wpf,pf->wp", features, trust)) * features[:, :, 0]
        total, mixed = 1 + weights.sum(axis=1), base + (weights * found).sum(axis=1)
        pull = weights * (found / mixed[:, None] - 1 / total[:, None])
        gradient = np.einsum("wp,wpf->pf", pull, features) / len(base)
        gradient[:, 1:] -= RIDGE * trust[:, 1:]
        mean, spread = 0.9 * mean + 0.1 * gradient, 0.99 * spread + 0.01 * gradient**2
        trust = trust + STEP_SIZE * (1 - step / STEPS) * mean / (np.sqrt(spread) + 1e-8)
    return float(np.log(mixed / total).mean()), trust


@click.command(help=__doc__)
@click.argument("data", type=Path)
@click.option("--model", required=True, type=Path, help="Where that model is, or is to be made.")
@click.option("--words", default=3000, help="Typed from each held-out source.")
def main(data: Path, model: Path, words: int) -> None:
    if not model.exists():
        train_without_held_out(data, model)
    jobs = tuning_jobs(data, words)
    with ProcessPoolExecutor(2) as pool:
        results = pool.map(samples, [model] * len(jobs), *zip(*jobs, strict=True))
        cells, found, features = map(np.array, zip(*(s for r in results for s in r), strict=True))
    trust = np.tile([-3.0, 0, 0, 0], (len(PARTS), 1))
    trust = fit_trust(cells[:, len(GRID) // 2], found, features, trust)[1]
    fits = [fit_trust(column, found, features, trust) for column in cells.T]
    for (alpha, power), (likelihood, _) in zip(GRID, fits, strict=True):
        print(f"topic {alpha:<4}  style {power}  perplexity {np.exp(-likelihood):.1f}")
    best = max(range(len(GRID)), key=lambda cell: fits[cell][0])
    alpha, power = GRID[best]
    tuned = dict(zip(PARTS, fits[best][1].round(3).tolist(), strict=True))
    write_weights(
        replace(
            tuned_weights(),
            topic_alpha=alpha,
            style_word_power=power,
            trust=tuned_weights().trust | tuned,
        )
    )


def write_weights(weights: Weights) -> None:
    text = re.sub(r"\n {3,}|\n  (?=\])", "", json.dumps(asdict(weights), indent=1))
    WEIGHTS_FILE.write_text(text + "\n")


def tuning_jobs(data: Path, words: int) -> list[tuple[list[str], list[str]]]:
    """Texts to type, each with the earlier writing to have learnt first."""
    texts = tuning_texts(data / "corpus/train", words)
    pools = tuning_texts(data / "corpus/train", 10**6)
    jobs: list[tuple[list[str], list[str]]] = [(each, []) for each in texts.values()] + [
        (texts[source], _earlier(pools[source][len(texts[source]) :], size))
        for source, size in EARLIER.items()
    ]
    return jobs


def _earlier(texts: list[str], words: int) -> list[str]:
    sizes = np.cumsum([len(text.split()) for text in texts])
    return texts[: sizes.searchsorted(words) + 1]


if __name__ == "__main__":
    main()
