"""Timing a full-screen program through a real pty. Linux only: it reads /proc."""

import os
import re
import select
import time
from contextlib import suppress
from dataclasses import astuple, dataclass
from pathlib import Path
from statistics import median

import pexpect

QUIET_SECONDS = 0.07  # a key is over when the output has paused this long
PAINT_GAP_SECONDS = 0.002  # and one paint is, at this pause
SETTLE_SECONDS = 1.5
TEXT = "we would like to know whether the doctor can see her again before the end of next week. "


@dataclass(frozen=True)
class EditorTiming:
    """How fast and how large an editor was in one run."""

    start_ms: float
    paint_ms: float  # median, from a key to the end of the first paint, which has the words
    settled_ms: float  # and to the end of the last, which may bring a phrase
    cpu_ms: float  # mean a key, in the thread that handles keys
    resident_mb: float  # peak, of all processes


def time_editor(command: list[str], ready: str, home: Path, first_keys: str = "") -> EditorTiming:
    """Start an editor, wait until it shows `ready`, and time it over a sentence."""
    environment = os.environ | {"TERM": "xterm-256color", "FOREWORD_HOME": str(home)}
    began = time.perf_counter()
    child = pexpect.spawn(command[0], command[1:], env=environment, dimensions=(24, 80))
    try:
        child.expect(ready)
        start = time.perf_counter() - began
        os.write(child.child_fd, first_keys.encode())
        time.sleep(SETTLE_SECONDS)
        _paints(child.child_fd, "")
        cpu_before = _cpu_seconds([child.pid])
        paints = [_paints(child.child_fd, key) for key in TEXT]
        cpu = (_cpu_seconds([child.pid]) - cpu_before) / len(TEXT)
        return EditorTiming(
            start_ms=1000 * start,
            paint_ms=1000 * median(ends[0] for ends in paints),
            settled_ms=1000 * median(ends[-1] for ends in paints),
            cpu_ms=1000 * cpu,
            resident_mb=family_resident_mb(child.pid),
        )
    finally:
        child.close(force=True)


def summarize(timings: list[EditorTiming]) -> EditorTiming:
    """The median of each figure."""
    return EditorTiming(*map(median, zip(*map(astuple, timings), strict=True)))


def resident_mb(pid: int) -> float:
    """The most memory that a process has held."""
    (peak,) = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(peak) * 1024 / 1e6


def family_resident_mb(pid: int) -> float:
    """The same, summed over a process and its children."""
    return sum(map(resident_mb, _family(pid)))


def family_cpu_seconds(pid: int) -> float:
    """The processor time of the living threads of a process and of its children."""
    return _cpu_seconds([int(task.name) for each in _family(pid) for task in _tasks(each)])


def _tasks(pid: int) -> list[Path]:
    return list(Path(f"/proc/{pid}/task").iterdir())


def _family(pid: int) -> list[int]:
    children = []
    for status in Path("/proc").glob("[0-9]*/status"):
        with suppress(OSError):  # it has ended
            if f"PPid:\t{pid}\n" in status.read_text():
                children.append(int(status.parent.name))
    return [pid, *children]


def _cpu_seconds(threads: list[int]) -> float:
    total = 0
    for thread in threads:
        with suppress(OSError):
            total += int(Path(f"/proc/{thread}/schedstat").read_text().split()[0])
    return total / 1e9


def _paints(terminal: int, key: str) -> list[float]:
    """Press a key, and return the seconds until each paint that follows it has ended."""
    pressed = time.perf_counter()
    os.write(terminal, key.encode())
    ends: list[float] = []
    while select.select([terminal], [], [], QUIET_SECONDS if ends or not key else 5)[0]:
        os.read(terminal, 1 << 16)
        now = time.perf_counter() - pressed
        ends = [*ends[:-1], now] if ends and now - ends[-1] < PAINT_GAP_SECONDS else [*ends, now]
    if key and not ends:
        raise TimeoutError(f"nothing was painted for {key!r}; a question may be open")
    return ends
