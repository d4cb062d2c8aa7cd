"""The language server beside `serve`: its savings, and its speed in a 1 MB document."""

import os
import tempfile
import time
from pathlib import Path
from statistics import fmean

import click

from benchmarks.keystrokes import PredictorProcess, count_keys, type_text
from benchmarks.lsp_client import Client
from benchmarks.speed import FOREWORD, compile_bytecode, report, sample

URI = "untitled:benchmark"
# As Neovim, Helix and VS Code all say: documentation is asked for when an item is looked at.
RESOLVES = {"completion": {"completionItem": {"resolveSupport": {"properties": ["documentation"]}}}}


class LspTypist:
    """Types each text at the end of a document that starts with `lead`."""

    def __init__(self, lead: str) -> None:
        self.milliseconds: list[float] = []
        self._client = Client([*FOREWORD, "lsp"], textDocument=RESOLVES)
        self._lead = lead
        self._line = 0
        self._column = 0  # in UTF-16's units
        self._sent = 0  # characters of the text

    def keys_for(self, text: str) -> int:
        """Type a text in a new document, and count the keys that it takes."""
        self._client.open(URI, self._lead)
        self._line = self._lead.count("\n")
        self._column = 0
        self._sent = 0
        self._client.complete(URI, self._line, self._column)  # not timed: it reads the window
        keys = count_keys(self._suggest, text)[1]
        self._client.tell("textDocument/didClose", textDocument={"uri": URI})
        return keys

    def close(self) -> None:
        """Shut the server down."""
        self._client.close()

    def _suggest(self, text: str) -> list[str]:
        began = time.perf_counter()
        more = text[self._sent :]
        end = self._line, self._column
        self._client.change(URI, end, end, more)
        self._sent = len(text)
        *lines, last = more.split("\n")
        if lines:
            self._line += len(lines)
            self._column = 0
        self._column += len(last.encode("utf-16-le")) // 2
        items = self._client.complete(URI, self._line, self._column)
        self.milliseconds.append(1000 * (time.perf_counter() - began))
        return [item["label"] for item in items]


@click.command(help=__doc__)
@click.argument("files", nargs=-1, required=True, type=Path)
@click.option("--characters", default=1500, help="How much of each file to type.")
def main(files: tuple[Path, ...], characters: int) -> None:
    compile_bytecode()
    texts = sample(files, characters)
    prose = "\n".join(sample(files, 10**6))
    for text in texts:  # or the long document would foretell them, and be asked less
        prose = prose.replace(text, "", 1)
    with (
        tempfile.TemporaryDirectory() as home,
        PredictorProcess([*FOREWORD, "serve"], Path(home)) as server,
    ):
        os.environ["FOREWORD_HOME"] = home
        short = LspTypist("")
        long = LspTypist((prose * (10**6 // len(prose) + 1))[: 10**6] + "\n")
        server.suggest("Not timed, since it waits for the strat")
        server.milliseconds.clear()
        without = served = completed = 0
        for text in texts:  # in turn, so that a busy moment falls on all alike
            keys = type_text(server, text)
            without += keys[0]
            served += keys[1]
            completed += short.keys_for(text)
            long.keys_for(text)
        short.close()
        long.close()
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
