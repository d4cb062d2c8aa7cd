"""How soon the installed natural voice has a short message's sound, beside Piper's own command."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import click

from benchmarks.speed import report
from core.speech.manner import Manner
from core.speech.natural.installation import model_file
from core.speech.natural.voice import NaturalVoice
from core.user.settings_file import load_settings
from models.language import Language

MESSAGES = ("Could you turn me over, please?", "I am not in pain.", "Who was at the door?")


def milliseconds(run: Callable[[], object]) -> float:
    """How long something takes."""
    began = time.perf_counter()
    run()
    return 1000 * (time.perf_counter() - began)


@click.command(help=__doc__)
@click.option("--rounds", default=3)
def main(rounds: int) -> None:
    name, english = load_settings().voice, Language()
    voice, ours, theirs = NaturalVoice(name, Manner()), [], []
    with tempfile.TemporaryDirectory() as folder:
        sound = Path(folder, "sound.wav")
        piper = [sys.executable, "-m", "piper", "-m", str(model_file(name)), "-f", str(sound)]
        voice.record("Not timed, since it waits for the start.", english, sound)
        for text in MESSAGES * rounds:
            ours.append(milliseconds(partial(voice.record, text, english, sound)))
            theirs.append(milliseconds(partial(subprocess.run, [*piper, text], check=True)))
    voice.close()
    report("a message's sound, ms, to Piper's command", median(ours), median(theirs), 0.3)


if __name__ == "__main__":
    main()
