"""Keystroke savings of any predictor that speaks the line protocol: ours, or a peer."""

import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import fmean
from typing import Any, Self

import click

from models.text.corpus import read_texts
from models.text.tokens import WORD, fold

PEERS = {
    "presage": [sys.executable, "-m", "benchmarks.peers.presage"],
    "onboard": ["/usr/bin/python3", "-m", "benchmarks.peers.onboard"],
}


class PredictorProcess:
    """A predictor's process, which is asked through the line protocol."""

    def __init__(self, command: list[str], home: Path) -> None:
        pipe = subprocess.PIPE
        environment = os.environ | {"FOREWORD_HOME": str(home)}
        self._child = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=environment)
        self.pid = self._child.pid
        self.milliseconds: list[float] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._child.communicate()

    def ask(self, **request: object) -> Any:
        """Send a request, and return its answer."""
        assert self._child.stdin and self._child.stdout
        print(json.dumps(request), file=self._child.stdin, flush=True)
        return json.loads(self._child.stdout.readline())

    def suggest(self, text: str) -> list[str]:
        """The five words that are listed after a text. The time that they took is noted."""
        began = time.perf_counter()
        words: list[str] = self.ask(op="suggest", text=text, n=5)["words"]
        self.milliseconds.append(1000 * (time.perf_counter() - began))
        return words


def type_text(server: PredictorProcess, text: str) -> tuple[int, int]:
    """Type a text as a new document, and count keys as `count_keys` does."""
    server.ask(op="reset")
    return count_keys(server.suggest, text)


def count_keys(suggest: Callable[[str], list[str]], text: str) -> tuple[int, int]:
    """The keys that an ideal typist needs without suggestions, and with them."""
    without = used = 0
    for word in WORD.finditer(text):
        lists = (map(fold, suggest(text[:end])) for end in range(*word.span()))
        found = (typed for typed, listed in enumerate(lists) if fold(word[0]) in listed)
        without += len(word[0]) + 1
        used += next(found, len(word[0])) + 1
    return without, used


@click.command(help=__doc__)
@click.argument("files", nargs=-1, required=True, type=Path)
@click.option("--command", default="foreword serve", help="It may start with presage or onboard.")
@click.option("--home", type=Path, help="FOREWORD_HOME. Default: an empty folder.")
def main(files: tuple[Path, ...], command: str, home: Path | None) -> None:
    program, *arguments = shlex.split(command)
    savings = []
    with (
        tempfile.TemporaryDirectory() as empty,
        PredictorProcess(
            [*PEERS.get(program, [program]), *arguments], home or Path(empty)
        ) as server,
    ):
        for file in files:
            counts = [type_text(server, text) for text in read_texts(file)]
            without = sum(keys for keys, _ in counts)
            used = sum(keys for _, keys in counts)
            savings.append(100 * (1 - used / without))
            print(f"{file.stem}\t{savings[-1]:.2f}", flush=True)
    print(f"mean\t{fmean(savings):.2f}\t{fmean(server.milliseconds):.2f} ms an answer")


if __name__ == "__main__":
    main()
