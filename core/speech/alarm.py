"""The alarm of a call for help. It sounds in a process of its own, so it needs no voice."""

import math
import subprocess
import threading
from array import array
from contextlib import suppress

from core.user import processes

SAMPLE_RATE = 22_050
# Hertz. Low square waves, which suit ears that have lost the high notes.
PITCHES = (520, 690) * 3
TONE_SECONDS = 0.25
SECONDS = TONE_SECONDS * len(PITCHES)
LOUDNESS = 20_000  # of 32,767


class Alarm:
    """Sounds a few tones at a time."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def sound(self) -> None:
        """Begin the tones, and return at once. If they cannot be played, nothing happens."""
        self.silence()
        with suppress(OSError):
            self._process = processes.start(__name__, gives_way=False)

    def silence(self) -> None:
        """End them."""
        if process := self._process:
            self._process = None
            with process:
                process.kill()


def tones() -> bytes:
    """The alarm's samples."""
    times = [n / SAMPLE_RATE for n in range(int(TONE_SECONDS * SAMPLE_RATE))]
    waves = (math.sin(math.tau * pitch * time) for pitch in PITCHES for time in times)
    return array("h", (LOUDNESS if wave > 0 else -LOUDNESS for wave in waves)).tobytes()


if __name__ == "__main__":
    from core.speech.player import play

    play([tones()], SAMPLE_RATE, threading.Event())
