"""Keystroke savings of each method, and what each source adds, with 95% intervals."""

from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

import click

from benchmarks.intervals import gain, savings
from core.policy import Policy
from core.prediction.methods import Method, optional_parts
from core.simulation.ideal_typist import IdealTypist, WordTally, simulate
from core.workspace import Workspace
from models.model import Model
from models.text.corpus import read_texts

OPTIONAL = optional_parts()
WITH_EMPTY_STORE = [source for source in OPTIONAL if source not in ("you", "after", "endings")]


class Variant(NamedTuple):
    """What one row of the table is measured with."""

    method: Method = Method()
    typist: IdealTypist = IdealTypist()
    policy: Policy = Policy()


VARIANTS: dict[str, Variant] = {
    "`mixture`": Variant(),
    **{f"`--without {s}`": Variant(Method(without=frozenset({s}))) for s in WITH_EMPTY_STORE},
    "Kneser-Ney alone": Variant(Method(without=frozenset(OPTIONAL))),
    "Kneser-Ney × topic": Variant(Method(without=frozenset(OPTIONAL) - {"topic"})),
    "`--style pooled`": Variant(policy=Policy(style="pooled")),
    "`--exact-case`": Variant(typist=IdealTypist(exact_case=True)),
    "`eval --fresh`": Variant(typist=IdealTypist(fresh=True)),
    **{f"`--method {m}`": Variant(Method(m)) for m in ("backoff", "trigram", "topic", "style")},
}


def type_files(variant: Variant, files: tuple[Path, ...]) -> list[WordTally]:
    """Type each file, and return its tally."""
    workspace = Workspace(Model(), variant.method)
    return [simulate(workspace, read_texts(file), variant.typist, variant.policy) for file in files]


@click.command(help=__doc__)
@click.argument("files", nargs=-1, required=True, type=Path)
@click.option("--only", default="", help="Run only the rows with this in their name.")
@click.option("--jobs", default=2)
def main(files: tuple[Path, ...], only: str, jobs: int) -> None:
    variants = {
        name: variant
        for i, (name, variant) in enumerate(VARIANTS.items())
        if i == 0 or only in name
    }
    print(f"| | Mean | Against `mixture` | {' | '.join(file.stem for file in files)} |")
    print("|---" * (len(files) + 3) + "|")
    mixture: list[WordTally] = []
    with ProcessPoolExecutor(jobs) as pool:
        results = pool.map(type_files, variants.values(), [files] * len(variants))
        for name, tallies in zip(variants, results, strict=True):
            change = f"{gain(tallies, mixture):+}" if mixture else ""
            mixture = mixture or tallies
            kinds = " | ".join(f"{tally.savings:.1f}" for tally in tallies)
            print(f"| {name} | {savings(tallies)} | {change} | {kinds} |", flush=True)


if __name__ == "__main__":
    main()
