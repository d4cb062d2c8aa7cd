"""Closes the editor's terminal just after a key, again and again, on a busy machine."""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click
import pexpect

from benchmarks.speed import FOREWORD

TEXT = "precious words"
LONGEST_DELAY = 0.3  # seconds from the last key
PATIENCE_SECONDS = 10


def hang_up(delay: float) -> tuple[bool, bool]:
    """Whether the process ended, and whether all the text was rescued."""
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"TERM": "xterm-256color", "FOREWORD_HOME": home}
        child = pexpect.spawn(FOREWORD[0], env=environment, timeout=60)
        child.expect("Safe o")
        for key in TEXT:
            child.send(key)  # each after pexpect's pause of 50 ms
        time.sleep(delay)
        child.ptyproc.fileobj.close()
        deadline = time.monotonic() + PATIENCE_SECONDS
        while child.isalive() and time.monotonic() < deadline:
            time.sleep(0.02)
        has_ended = not child.isalive()
        child.terminate(force=True)
        return has_ended, any(TEXT in file.read_text() for file in Path(home).rglob("*.rescue"))


@click.command(help=__doc__)
@click.option("--times", default=200)
@click.option("--busy", default=os.cpu_count(), help="Processes that spin meanwhile.")
def main(times: int, busy: int) -> None:
    spinners = [subprocess.Popen([sys.executable, "-c", "while 1: pass"]) for _ in range(busy)]
    try:
        delays = [random.Random(n).uniform(0, LONGEST_DELAY) for n in range(times)]
        results = list(map(hang_up, delays))
    finally:
        for spinner in spinners:
            spinner.kill()
    left = sum(not has_ended for has_ended, _ in results)
    lost = [f"{delay:.4f} s" for delay, (_, kept) in zip(delays, results, strict=True) if not kept]
    print(f"Of {times} hang-ups, {left} left a process and {len(lost)} lost text", *lost)


if __name__ == "__main__":
    main()
