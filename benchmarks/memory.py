"""Whether `serve` grows over a million requests, in text where one word in ten is new."""

import random
import re
import string
import tempfile
from itertools import cycle
from pathlib import Path

import click

from benchmarks.keystrokes import PredictorProcess
from benchmarks.speed import FOREWORD, sample

REPORTS = 10


def own_megabytes(pid: int) -> float:
    """Without the model's mapped files, which are read in as they are touched."""
    return int(re.findall(r"RssAnon:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1e3


@click.command(help=__doc__)
@click.argument("files", nargs=-1, required=True, type=Path)
@click.option("--requests", default=10**6)
def main(files: tuple[Path, ...], requests: int) -> None:
    texts, draw = cycle(sample(files, 10**6)), random.Random(1)

    def perhaps_new(word: re.Match[str]) -> str:
        return (
            word[0] if draw.random() > 0.1 else "".join(draw.choices(string.ascii_lowercase, k=6))
        )

    with (
        tempfile.TemporaryDirectory() as home,
        PredictorProcess([*FOREWORD, "serve"], Path(home)) as server,
    ):
        for report in range(1, REPORTS + 1):
            while len(server.milliseconds) < requests * report / REPORTS:
                text = re.sub("[a-z]+", perhaps_new, next(texts))
                for end in range(len(text)):
                    server.suggest(text[:end])
            print(
                f"{len(server.milliseconds):>9,} requests: {own_megabytes(server.pid):.1f} MB",
                flush=True,
            )


if __name__ == "__main__":
    main()
