"""What a natural voice's process is asked, and what it answers."""

from pathlib import Path
from typing import NamedTuple

from core.speech.manner import Manner


class Request(NamedTuple):
    """A text to say. Any later request cuts it off, and one with no text does nothing more."""

    number: int
    text: str = ""
    manner: Manner = Manner()
    recording: Path | None = None  # a WAV file to write, in place of the sound


class Answer(NamedTuple):
    """That a request is over."""

    number: int
    problem: str = ""
