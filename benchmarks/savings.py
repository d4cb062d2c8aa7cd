"""Keystroke savings of each method, and what each source adds, with 95% intervals."""

from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import click

from benchmarks.intervals import gain, savings
from core.methods import OPTIONAL, Method
from core.predictor import Predictor
from core.selection.selector import Selector
from core.simulation import Tally, Typist, simulate
from models.model import Model
from models.text.corpus import read_texts

WITH_EMPTY_STORE = [source for source in OPTIONAL if source != "you"]
Run = tuple[Method, Typist]
RUNS: dict[str, Run] = {
    "`mixture`": (Method(), Typist()),
    **{f"`--without {s}`": (Method(without=frozenset({s})), Typist()) for s in WITH_EMPTY_STORE},
    "Kneser-Ney alone": (Method(without=frozenset(OPTIONAL)), Typist()),
    "Kneser-Ney × topic": (Method(without=frozenset(OPTIONAL) - {"topic"}), Typist()),
    "`--style pooled`": (Method(style="pooled"), Typist()),
    "`--exact-case`": (Method(), Typist(exact_case=True)),
    "`eval --fresh`": (Method(), Typist(fresh=True)),
    **{f"`--method {m}`": (Method(m), Typist()) for m in ("backoff", "trigram", "topic", "style")},
}


def type_files(run: Run, files: tuple[Path, ...]) -> list[Tally]:
    predictor = Predictor(Model(), run[0], Selector())
    return [simulate(predictor, read_texts(file), run[1]) for file in files]


@click.command(help=__doc__)
@click.argument("files", nargs=-1, required=True, type=Path)
@click.option("--only", default="", help="Run only the rows with this in their name.")
@click.option("--jobs", default=2)
def main(files: tuple[Path, ...], only: str, jobs: int) -> None:
    runs = {name: run for i, (name, run) in enumerate(RUNS.items()) if i == 0 or only in name}
    print(f"| | Mean | Against `mixture` | {' | '.join(file.stem for file in files)} |")
    print("|---" * (len(files) + 3) + "|")
    mixture: list[Tally] = []
    with ProcessPoolExecutor(jobs) as pool:
        results = pool.map(type_files, runs.values(), [files] * len(runs))
        for name, tallies in zip(runs, results, strict=True):
            change = f"{gain(tallies, mixture):+}" if mixture else ""
            mixture = mixture or tallies
            kinds = " | ".join(f"{tally.savings:.1f}" for tally in tallies)
            print(f"| {name} | {savings(tallies)} | {change} | {kinds} |", flush=True)


if __name__ == "__main__":
    main()
