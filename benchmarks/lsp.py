"""The language server beside `serve`: its savings, and its speed in a 1 MB document."""

import os
import tempfile
import time
from pathlib import Path
from statistics import fmean

import click

from benchmarks.keystrokes import Server, count_keys, type_text
from benchmarks.lsp_client import Client
from benchmarks.speed import FOREWORD, compile_bytecode, report, sample

URI = "untitled:benchmark"
# As Neovim, Helix and VS Code all say: documentation is asked for when an item is looked at.
RESOLVES = {"completion": {"completionItem": {"resolveSupport": {"properties": ["documentation"]}}}}


class Typist:
    """Types each text at the end of a document that starts with `lead`."""

    def __init__(self, lead: str) -> None:
        self.client, self._lead = Client([*FOREWORD, "lsp"], textDocument=RESOLVES), lead
        self.milliseconds: list[float] = []

    def keys_for(self, text: str) -> int:
        self.client.open(URI, self._lead)
        self._end, self._sent = (self._lead.count("\n"), 0), 0
        self.client.complete(URI, *self._end)  # not timed: it reads the window
        return count_keys(self._suggest, text)[1]

    def _suggest(self, text: str) -> list[str]:
        began, more, start = time.perf_counter(), text[self._sent :], self._end
        *lines, last = more.split("\n")
        self._end = (
            start[0] + len(lines),
            start[1] * (not lines) + len(last.encode("utf-16-le")) // 2,
        )
        self._sent = len(text)
        self.client.change(URI, start, start, more)
        items = self.client.complete(URI, *self._end)
        self.milliseconds.append(1000 * (time.perf_counter() - began))
        return [item["label"] for item in items]


@click.command(help=__doc__)
@click.argument("files", nargs=-1, required=True, type=Path)
@click.option("--characters", default=1500, help="How much of each file to type.")
def main(files: tuple[Path, ...], characters: int) -> None:
    compile_bytecode()
    texts, prose = sample(files, characters), "\n".join(sample(files, 10**6))
    for text in texts:  # or the long document would foretell them, and be asked less
        prose = prose.replace(text, "", 1)
    with tempfile.TemporaryDirectory() as home, Server([*FOREWORD, "serve"], Path(home)) as server:
        os.environ["FOREWORD_HOME"] = home
        short, long = Typist(""), Typist((prose * (10**6 // len(prose) + 1))[: 10**6] + "\n")
        server.suggest("Not timed, since it waits for the strat")
        server.milliseconds.clear()
        without = served = completed = 0
        for text in texts:  # in turn, so that a busy moment falls on all alike
            keys = type_text(server, text)
            without, served = without + keys[0], served + keys[1]
            completed += short.keys_for(text)
            long.keys_for(text)
            for typist in (short, long):
                typist.client.tell("textDocument/didClose", textDocument={"uri": URI})
        for typist in (short, long):
            typist.client.close()
    for name, used in (("serve", served), ("lsp", completed)):
        print(f"savings through {name}: {100 - 100 * used / without:.2f}")
    report(
        "a change and a completion in 1 MB, ms, to serve",
        fmean(long.milliseconds),
        fmean(server.milliseconds),
        2,
    )


if __name__ == "__main__":
    main()
