"""Timing a full-screen program through a real pty. Linux only: it reads /proc."""

import os
import re
import select
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, median

import pexpect

QUIET_SECONDS = 0.05  # a paint is over when the output has paused this long
SETTLE_SECONDS = 0.4  # shorter than a blink of the bare editor's cursor
TEXT = "we would like to know whether the doctor can see her again before the end of next week. "


@dataclass(frozen=True)
class Timing:
    start_ms: float
    paint_ms: float  # median, from a key to the last byte that it causes
    cpu_ms: float  # mean a key, in the thread that handles keys
    resident_mb: float  # peak


def time_editor(command: list[str], ready: str, home: Path, first_keys: str = "") -> Timing:
    environment = os.environ | {"TERM": "xterm-256color", "FOREWORD_HOME": str(home)}
    began = time.perf_counter()
    child = pexpect.spawn(command[0], command[1:], env=environment, dimensions=(24, 80))
    try:
        child.expect(ready)
        start = time.perf_counter() - began
        os.write(child.child_fd, first_keys.encode())
        while select.select([child.child_fd], [], [], SETTLE_SECONDS)[0]:
            os.read(child.child_fd, 1 << 16)
        cpu_before = _cpu_seconds(child.pid)
        paints = [_key_to_paint(child.child_fd, key) for key in TEXT]
        cpu = (_cpu_seconds(child.pid) - cpu_before) / len(TEXT)
        return Timing(1000 * start, 1000 * median(paints), 1000 * cpu, resident_mb(child.pid))
    finally:
        child.close(force=True)


def summarize(timings: list[Timing]) -> Timing:
    return Timing(
        median(each.start_ms for each in timings),
        median(each.paint_ms for each in timings),
        fmean(each.cpu_ms for each in timings),
        max(each.resident_mb for each in timings),
    )


def resident_mb(pid: int) -> float:
    (peak,) = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(peak) * 1024 / 1e6


def _cpu_seconds(pid: int) -> float:
    return int(Path(f"/proc/{pid}/schedstat").read_text().split()[0]) / 1e9


def _key_to_paint(terminal: int, key: str) -> float:
    pressed = painted = time.perf_counter()
    os.write(terminal, key.encode())
    wait = 5.0
    while select.select([terminal], [], [], wait)[0]:
        os.read(terminal, 1 << 16)
        painted, wait = time.perf_counter(), QUIET_SECONDS
    return painted - pressed
