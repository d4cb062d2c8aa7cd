"""What the queue needs of a voice."""

import threading
from typing import Protocol

from models.errors import ForewordError
from models.language import Language


class VoiceError(ForewordError):
    """A voice did not say its text. The message gives the cause."""


class VoiceHungError(VoiceError):
    """A voice took far longer than its text could need."""


class Voice(Protocol):
    """A way of saying a text aloud."""

    def speaks(self, language: Language) -> bool:
        """Whether it is to be tried for a language."""

    def say(self, text: str, language: Language, cut_off: threading.Event) -> bool:
        """Say a text, and return True once it is over, or False as soon as `cut_off` is set.

        Raises VoiceError if it was not heard. In every case the voice is silent afterwards.
        """
