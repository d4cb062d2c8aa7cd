"""A natural voice's process: keeps the voice loaded, says what it is asked, ends with its parent.

This is the only code that imports Piper, which is under the GPL.
"""

import os
import pickle
import sys
import textwrap
import threading
import wave
from collections.abc import Iterator
from contextlib import suppress
from queue import SimpleQueue
from typing import TYPE_CHECKING

from core.speech.natural.request import Answer, Request
from core.speech.player import SAMPLE_BYTES, play
from core.user.processes import reply
from models.errors import ForewordError, describe

if TYPE_CHECKING:
    from piper import PiperVoice

LONGEST_PIECE = 400  # characters; a sentence's memory and time grow with its square
PAUSE_SECONDS = 0.2  # between sentences
Job = tuple[Request, threading.Event]  # and what cuts it off


def load(model: str) -> "PiperVoice":
    """A voice that is ready to speak at once."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime
    from piper import PiperVoice

    onnxruntime.disable_telemetry_events()  # Windows' own tracing ignores the variable
    voice = PiperVoice.load(model)
    list(voice.synthesize("1"))  # the first takes longest
    return voice


def sentences(voice: "PiperVoice", request: Request) -> Iterator[bytes]:
    """The sound of each sentence, which is made only when it is asked for."""
    from piper import SynthesisConfig

    rate, volume = request.manner
    config = SynthesisConfig(length_scale=voice.config.length_scale / rate, volume=volume)
    pause = bytes(SAMPLE_BYTES * int(PAUSE_SECONDS / rate * voice.config.sample_rate))
    text = request.text.replace("[", "[ ")  # to Piper, two of them begin phonemes
    for line in text.encode(errors="ignore").decode().replace("\0", " ").splitlines():
        for piece in textwrap.wrap(line, LONGEST_PIECE):
            yield from (each.audio_int16_bytes + pause for each in voice.synthesize(piece, config))


def say(voice: "PiperVoice", request: Request, cut_off: threading.Event) -> None:
    """Play a request's text, or record it."""
    if request.recording is None:
        play(sentences(voice, request), voice.config.sample_rate, cut_off)
        return
    with request.recording.open("wb") as file, wave.open(file, "wb") as recording:
        recording.setparams((1, SAMPLE_BYTES, voice.config.sample_rate, 0, "NONE", ""))
        for sound in sentences(voice, request):
            recording.writeframes(sound)


def listen(jobs: SimpleQueue[Job]) -> None:
    """Pass each request on, and cut the one before it off."""
    cut_off = threading.Event()
    with suppress(EOFError, OSError):
        while request := pickle.load(sys.stdin.buffer):
            cut_off.set()
            cut_off = threading.Event()
            jobs.put((request, cut_off))
    os._exit(0)


def main(model: str) -> None:
    """Serve the parent until it has gone."""
    voice, jobs = load(model), SimpleQueue[Job]()
    threading.Thread(target=listen, args=[jobs], daemon=True).start()
    while True:
        request, cut_off = jobs.get()
        try:
            if request.text and not cut_off.is_set():
                say(voice, request, cut_off)
        except (ForewordError, OSError) as error:
            reply(Answer(request.number, describe(error)))
        else:
            reply(Answer(request.number))


if __name__ == "__main__":
    main(*sys.argv[1:])
