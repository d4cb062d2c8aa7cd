"""The voices that the settings ask for."""

from contextlib import suppress
from typing import TYPE_CHECKING

from core.speech.chosen_voice import ChosenVoice
from core.speech.manner import Manner
from core.speech.system_voice import SystemVoice
from core.speech.voice import Voice, VoiceError
from core.user.settings import Settings
from models.language import Language

if TYPE_CHECKING:
    from core.speech.natural.voice import NaturalVoice


class Voices:
    """Any natural voice, then any program of the user's, and last the system's voice."""

    def __init__(self, settings: Settings) -> None:
        self.natural: NaturalVoice | None = None
        self.in_order: list[Voice] = []
        self.follow(settings)

    def follow(self, settings: Settings) -> None:
        """Go by other settings. A natural voice that is still wanted stays loaded."""
        manner = Manner(settings.speech_rate / 100, settings.speech_volume / 100)
        if self.natural and self.natural.name == settings.voice:
            self.natural.manner = manner
        else:
            self.close()
            self.natural = _natural_voice(settings.voice, manner) if settings.voice else None
        chosen = ChosenVoice(settings.speech_command) if settings.speech_command else None
        self.in_order = [each for each in (self.natural, chosen, SystemVoice(manner)) if each]

    def get_ready(self, language: Language) -> None:
        """Start loading a natural voice. Any trouble with it is told when it is to speak."""
        if self.natural and self.natural.speaks(language):
            with suppress(VoiceError):
                self.natural.load(language)

    def close(self) -> None:
        """End a natural voice's process."""
        if self.natural:
            self.natural.close()


def _natural_voice(name: str, manner: Manner) -> "NaturalVoice":
    from core.speech.natural.voice import NaturalVoice  # most starts need none

    return NaturalVoice(name, manner)
