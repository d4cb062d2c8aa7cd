"""Speed and memory, each as a ratio to a yardstick measured in the same run."""

import compileall
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from statistics import fmean, quantiles

import click

from benchmarks.held_out import all_documents
from benchmarks.keystrokes import PEERS, Server, type_text
from benchmarks.terminal import Timing, resident_mb, summarize, time_editor
from models.text.corpus import find_files, read_documents
from models.text.held_out import draw

FOREWORD = [str(Path(sys.executable).with_name("foreword"))]
BARE = [sys.executable, str(Path(__file__).with_name("bare_editor.py"))]
TO_THE_END = "\x1b[1;5F"  # Ctrl+End
FIRST_SUGGESTION = "F5 "


def time_answers(
    texts: list[str], home: Path, options: list[str]
) -> tuple[list[float], list[float], float]:
    """Milliseconds for each of our answers and of Presage's, and our peak memory."""
    with (
        Server([*FOREWORD, "serve", *options], home) as ours,
        Server(PEERS["presage"], home) as theirs,
    ):
        for server in (ours, theirs):
            server.suggest("Not timed, since it waits for the start")
            server.milliseconds.clear()
        for text in texts:  # in turn, so that a busy moment falls on both alike
            for server in (ours, theirs):
                type_text(server, text)
        return ours.milliseconds, theirs.milliseconds, resident_mb(ours.pid)


def compile_bytecode() -> None:
    """For both sides: an installer may have left either to be compiled at each start."""
    for folder in (Path(__file__).parents[1] / name for name in ("tui", "core", "models")):
        compileall.compile_dir(folder, quiet=2)
    compileall.compile_dir(sysconfig.get_path("purelib"), quiet=2)


def report(name: str, ours: float, theirs: float, limit: float) -> None:
    verdict = "met" if ours / theirs <= limit else "MISSED"
    print(f"{name:<50}{ours:9.2f}{theirs:9.2f}{ours / theirs:7.2f}  at most {limit:<4}{verdict}")


def time_editors(
    editors: dict[str, tuple[list[str], str, str]], home: Path, rounds: int
) -> dict[str, Timing]:
    """Take the editors in turn, so that a busy moment falls on all alike."""
    timings: dict[str, list[Timing]] = {name: [] for name in editors}
    for _ in range(rounds):
        for name, (command, ready, first_keys) in editors.items():
            shutil.rmtree(home / "recovery", ignore_errors=True)
            timings[name].append(time_editor(command, ready, home, first_keys))
    return {name: summarize(each) for name, each in timings.items()}


def learn_a_million_words(corpus: Path, home: Path) -> None:
    texts, words = [], 0
    for document in (d for d in all_documents(corpus) if draw(d.text) % 15 == 0):
        if words < 10**6:
            texts.append(json.dumps({"text": document.text}))
            words += len(document.text.split())
    (home / "earlier.jsonl").write_text("\n".join(texts))
    environment = os.environ | {"FOREWORD_HOME": str(home)}
    subprocess.run([*FOREWORD, "learn", home / "earlier.jsonl"], env=environment, check=True)


def sample(paths: tuple[Path, ...], characters: int) -> list[str]:
    texts = []
    for file in find_files(paths):
        left = characters
        for document in read_documents(file):
            if left > 0:
                texts.append(document.text[:left])
                left -= len(document.text)
    return texts


@click.command(help=__doc__)
@click.argument("files", nargs=-1, required=True, type=Path)
@click.option("--characters", default=2500, help="How much of each file to type.")
@click.option("--learn", type=Path, help="First learn a million words from this corpus.")
@click.option("--rounds", default=5)
@click.option("--without-lstm", "without", is_flag=True, help="Against the tighter targets.")
def main(
    files: tuple[Path, ...], characters: int, learn: Path | None, rounds: int, without: bool
) -> None:
    texts, options = sample(files, characters), ["--without", "lstm"] * without
    print(f"{'':<50}{'ours':>9}{'theirs':>9}{'ratio':>7}")
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        if learn:
            learn_a_million_words(learn, home)
        compile_bytecode()
        ours, theirs, memory = time_answers(texts, home, options)
        report("mean answer, ms, to Presage", fmean(ours), fmean(theirs), 0.3 if without else 0.55)
        slow_ours, slow_theirs = (quantiles(times, n=100)[98] for times in (ours, theirs))
        report("99th percentile, ms, to Presage", slow_ours, slow_theirs, 0.8)
        prose = "\n".join(sample(files, 10**6))
        (home / "long.txt").write_text((prose * (10**6 // len(prose) + 1))[: 10**6] + "\n")
        (home / "paragraph.txt").write_text(" ".join(prose.split())[:10_000] + ". ")
        editors = {
            "bare": (BARE, "eady", ""),
            "empty": ([*FOREWORD, *options], FIRST_SUGGESTION, ""),
        }
        for name in ("long", "paragraph"):
            editors[name] = ([*FOREWORD, *options, str(home / f"{name}.txt")], "Safe o", TO_THE_END)
        timed = time_editors(editors, home, rounds)
    empty, bare = timed["empty"], timed["bare"]
    report("start, ms, to a bare TextArea", empty.start_ms, bare.start_ms, 1.6 if without else 1.8)
    report("key to paint, ms, to a bare TextArea", empty.paint_ms, bare.paint_ms, 1.1)
    report("the same after a jump into 1 MB", timed["long"].paint_ms, bare.paint_ms, 1.1)
    for name, label, limit in (("long", "1 MB", 1.3), ("paragraph", "a 10 KB paragraph", 2)):
        report(
            f"key to paint in {label}, ms, to empty", timed[name].paint_ms, empty.paint_ms, limit
        )
        report(f"CPU a key in {label}, ms, to empty", timed[name].cpu_ms, empty.cpu_ms, limit)
    report("resident MB, to the budget", max(memory, timed["long"].resident_mb), 230, 1)


if __name__ == "__main__":
    main()
