"""Playing sound. Call it only in a child process: on Linux, the sound libraries print warnings."""

import threading
from collections.abc import Generator, Iterable

import miniaudio

from core.speech.voice import VoiceError

PERIOD_MS = 40  # of the device, and so the longest that a stop takes
TAIL_SECONDS = 0.25  # of silence, which push the last sound through the device
SAMPLE_BYTES = 2


def play(pieces: Iterable[bytes], sample_rate: int, stop: threading.Event) -> None:
    """Play 16-bit samples until they end or `stop` is set. A piece is made while the last plays."""
    waiting = bytearray()

    def feed() -> Generator[bytes, int, None]:
        samples = b""
        while True:
            frames = yield samples
            samples = b"" if stop.is_set() else bytes(waiting[: SAMPLE_BYTES * frames])
            del waiting[: len(samples)]

    feeder = feed()
    next(feeder)
    audible = [each for each in miniaudio.Backend if each.name not in ("NULL", "CUSTOM")]
    try:
        with miniaudio.PlaybackDevice(
            nchannels=1, sample_rate=sample_rate, buffersize_msec=PERIOD_MS, backends=audible
        ) as device:
            device.start(feeder)
            for piece in pieces:
                waiting += piece
                if stop.is_set():
                    return
            waiting += bytes(SAMPLE_BYTES * int(TAIL_SECONDS * sample_rate))
            while waiting and not stop.wait(PERIOD_MS / 1000):
                pass
    except miniaudio.MiniaudioError as error:
        raise VoiceError("no sound device answers") from error
