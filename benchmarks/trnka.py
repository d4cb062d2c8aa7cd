"""Rebuilds Trnka's table of topic adaptation, with an ablation and a plot."""

import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

import click

from benchmarks.held_out import all_documents
from benchmarks.intervals import Estimate, gain, savings
from core.prediction.methods import Method
from core.simulation.ideal_typist import IdealTypist, WordTally, simulate
from core.workspace import Workspace
from models.model import Model
from models.text.corpus import Document
from models.text.held_out import draw
from models.training.spool import Granularity
from models.training.train import Recipe, train

# Trnka (2008): the trigram's savings in each domain, and his gains over it.
HIS_TRIGRAM = {"in-domain": 60.35, "out-of-domain": 53.88, "mixed": 59.80}
HIS_GAINS: dict[tuple[str, Granularity], float] = {
    ("in-domain", "medium"): 1.12,
    ("in-domain", "fine"): 1.07,
    ("out-of-domain", "fine"): 1.02,
    ("out-of-domain", "coarse"): -1.25,
    ("mixed", "fine"): 1.37,
    ("mixed", "coarse"): 0.82,
}
FREQUENCIES = "application=frequencies"
ABLATIONS = [
    "",
    "frequency=false",
    "recency=1",
    "inverse_topic_frequency=false",
    "stemming=true",
    "similarity=jaccard",
    "similarity=bayes",
    "polarize=false",
    "gamma=0",
    "sharpness=1",
    "ratio=false alpha=0.15",
    "application=both",
    FREQUENCIES,
    f"{FREQUENCIES} rescale=false",
    f"{FREQUENCIES} binning=false",
    f"{FREQUENCIES} sparse_lambda=0",
    f"{FREQUENCIES} polarize=false",
    f"{FREQUENCIES} gamma=0",
]


class Trial(NamedTuple):
    """Some texts, and the model and method that they are typed with."""

    model: Path
    method: str
    topic_options: str
    texts: list[str]


def training_text(domain: str, calls: Path, corpus: Path, one_in: int) -> Iterator[Document]:
    """The documents to train on: the calls, a sample of the corpus, or both."""
    if domain != "out-of-domain":
        yield from all_documents(calls)
    if domain != "in-domain":
        yield from (d for d in all_documents(corpus) if draw(d.text) % one_in == 0)


def type_texts(trial: Trial) -> list[WordTally]:
    """Type a trial's texts, all as one kind."""
    method = Method(trial.method, topic_options=tuple(trial.topic_options.split()))
    return [simulate(Workspace(Model(trial.model), method), trial.texts, IdealTypist())]


def plot(gains: dict[tuple[str, Granularity], Estimate], target: Path) -> None:
    """Draw our gains, with their intervals, beside Trnka's."""
    import matplotlib.pyplot as plt

    plt.rcParams |= {"svg.fonttype": "none", "svg.hashsalt": "trnka"}
    figure, axes = plt.subplots(figsize=(7, 3), layout="constrained")
    names, ours = [", ".join(cell) for cell in gains], list(gains.values())
    spread = [[e.value - e.low for e in ours], [e.high - e.value for e in ours]]
    axes.errorbar([e.value for e in ours], names, xerr=spread, fmt="o", label="Foreword, 95%")
    axes.plot([HIS_GAINS[cell] for cell in gains], names, "x", label="Trnka 2008")
    axes.axvline(0, color="grey", linewidth=0.5)
    axes.set_xlabel("Points of keystroke savings over the trigram")
    axes.invert_yaxis()
    axes.legend()
    figure.savefig(target, metadata={"Date": None})


@click.command(help=__doc__)
@click.option("--training-calls", required=True, type=Path, help="JSON Lines, with topics.")
@click.option("--test-calls", required=True, type=Path)
@click.option("--corpus", required=True, type=Path, help="The text from outside the domain.")
@click.option("--one-in", default=10, help="Sample one document in so many of the corpus.")
@click.option("--characters", default=2500, help="Typed of each call in the ablation.")
@click.option("--picture", type=Path, default="docs/trnka.svg")
@click.option("--jobs", default=2)
def main(
    training_calls: Path,
    test_calls: Path,
    corpus: Path,
    one_in: int,
    characters: int,
    picture: Path,
    jobs: int,
) -> None:
    calls = [document.text for document in all_documents(test_calls)]
    with tempfile.TemporaryDirectory() as scratch, ProcessPoolExecutor(jobs) as pool:
        folders = {cell: Path(scratch, *cell) for cell in HIS_GAINS}
        for (domain, topics), folder in folders.items():
            train(
                training_text(domain, training_calls, corpus, one_in), folder, Recipe(topics=topics)
            )
        trials = [Trial(folders[domain, "fine"], "trigram", "", calls) for domain in HIS_TRIGRAM]
        trigram = dict(zip(HIS_TRIGRAM, pool.map(type_texts, trials), strict=True))
        print("| Training | Topics | Savings | Gain | Trnka |\n|---|---|---|---|---|")
        for domain, tallies in trigram.items():
            print(f"| {domain} | none | {savings(tallies)} | | {HIS_TRIGRAM[domain]:.2f} |")
        gains = {}
        trials = [Trial(folder, "topic", "", calls) for folder in folders.values()]
        for cell, tallies in zip(folders, pool.map(type_texts, trials), strict=True):
            gains[cell] = gain(tallies, trigram[cell[0]])
            figures = f"{savings(tallies)} | {gains[cell]:+} | {HIS_GAINS[cell]:+.2f}"
            print(f"| {' | '.join(cell)} | {figures} |", flush=True)
        plot(gains, picture)

        fine, openings = folders["in-domain", "fine"], [call[:characters] for call in calls]
        baseline = type_texts(Trial(fine, "trigram", "", openings))
        print("\n| Topic options | Gain |\n|---|---|")
        trials = [Trial(fine, "topic", options, openings) for options in ABLATIONS]
        for options, tallies in zip(ABLATIONS, pool.map(type_texts, trials), strict=True):
            print(f"| `{options or 'defaults'}` | {gain(tallies, baseline):+} |", flush=True)


if __name__ == "__main__":
    main()
