"""Speed and memory, each as a ratio to a yardstick measured in the same run."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

import click

from benchmarks.held_out import all_documents, draw
from benchmarks.terminal import Timing, resident_mb, summarize, time_editor
from models.text.corpus import find_files, read_documents
from models.text.tokens import WORD

FOREWORD = [str(Path(sys.executable).with_name("foreword"))]
BARE = [sys.executable, str(Path(__file__).with_name("bare_editor.py"))]
TO_THE_END = "\x1b[1;5F"  # Ctrl+End
FIRST_SUGGESTION = "F5 "


def time_answers(command: list[str], texts: list[str], home: Path) -> tuple[list[float], float]:
    """Milliseconds for each answer that an ideal typist asks for, and the peak memory."""
    environment = os.environ | {"FOREWORD_HOME": str(home)}
    pipe = subprocess.PIPE
    times = []
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=environment) as child:

        def ask(**request: object) -> list[str]:
            assert child.stdin and child.stdout
            print(json.dumps(request), file=child.stdin, flush=True)
            return [word.lower() for word in json.loads(child.stdout.readline()).get("words", [])]

        for text in texts:
            ask(op="reset")
            for word in WORD.finditer(text):
                for end in range(*word.span()):
                    began = time.perf_counter()
                    listed = ask(op="suggest", text=text[:end], n=5)
                    times.append(1000 * (time.perf_counter() - began))
                    if word.group().lower() in listed:
                        break
        return times, resident_mb(child.pid)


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
@click.option(
    "--presage", required=True, help="A command that serves Presage by the line protocol."
)
@click.option("--characters", default=2500, help="How much of each file to type.")
@click.option("--learn", type=Path, help="First learn a million words from this corpus.")
@click.option("--rounds", default=3)
def main(
    files: tuple[Path, ...], presage: str, characters: int, learn: Path | None, rounds: int
) -> None:
    texts = sample(files, characters)
    print(f"{'':<50}{'ours':>9}{'theirs':>9}{'ratio':>7}")
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        if learn:
            learn_a_million_words(learn, home)
        ours, memory = time_answers([*FOREWORD, "serve"], texts, home)
        theirs, _ = time_answers(shlex.split(presage), texts, home)
        report("median answer, ms, to Presage", median(ours), median(theirs), 0.2)
        slow_ours, slow_theirs = (quantiles(times, n=100)[98] for times in (ours, theirs))
        report("99th percentile, ms, to Presage", slow_ours, slow_theirs, 1)
        prose = "\n".join(sample(files, 10**6))
        (home / "long.txt").write_text((prose * (10**6 // len(prose) + 1))[: 10**6] + "\n")
        (home / "paragraph.txt").write_text(" ".join(prose.split())[:10_000] + ". ")
        editors = {"bare": (BARE, "eady", ""), "empty": (FOREWORD, FIRST_SUGGESTION, "")}
        for name in ("long", "paragraph"):
            editors[name] = ([*FOREWORD, str(home / f"{name}.txt")], "Safe o", TO_THE_END)
        timed = time_editors(editors, home, rounds)
    empty, bare = timed["empty"], timed["bare"]
    report("start, ms, to a bare TextArea", empty.start_ms, bare.start_ms, 2)
    report("key to paint, ms, to a bare TextArea", empty.paint_ms, bare.paint_ms, 1.5)
    for name, label, limit in (("long", "1 MB", 1.3), ("paragraph", "a 10 KB paragraph", 2)):
        report(
            f"key to paint in {label}, ms, to empty", timed[name].paint_ms, empty.paint_ms, limit
        )
        report(f"CPU a key in {label}, ms, to empty", timed[name].cpu_ms, empty.cpu_ms, limit)
    report("resident MB, to the budget", max(memory, timed["long"].resident_mb), 200, 1)


if __name__ == "__main__":
    main()
