"""The voice that the setting `voice` names."""

import threading
from pathlib import Path

from core.speech.english import with_full_negations
from core.speech.manner import Manner
from core.speech.natural import installation
from core.speech.natural.process import VoiceProcess
from core.speech.voice import VoiceError
from models.errors import ForewordError, describe
from models.language import ENGLISH, Language
from models.voices import language_of_voice


class NaturalVoice:
    """Keeps one voice loaded, and starts its process again if that has ended.

    In another language than the chosen voice's, it uses any that is installed for that one.
    """

    def __init__(self, name: str, manner: Manner) -> None:
        self.name, self.manner = name, manner
        self._lock = threading.Lock()
        self._loaded: tuple[str, VoiceProcess] | None = None

    def speaks(self, language: Language) -> bool:
        return bool(self._name_for(language))

    def say(self, text: str, language: Language, cut_off: threading.Event) -> bool:
        return self.load(language).say(_made_clear(text, language), self.manner, cut_off)

    def record(self, text: str, language: Language, file: Path) -> None:
        """Write a text's sound to a WAV file."""
        self.load(language).say(
            _made_clear(text, language), self.manner, threading.Event(), file.absolute()
        )

    def load(self, language: Language) -> VoiceProcess:
        """The process that speaks a language. It may still be loading its voice."""
        name = self._name_for(language)
        with self._lock:
            if self._loaded and self._loaded[0] == name and self._loaded[1].is_running:
                return self._loaded[1]
            self.close()
            if not installation.model_file(name).exists():
                raise VoiceError(f"{name} is not installed; run `foreword voice install {name}`")
            try:
                installation.require_piper()
                self._loaded = name, VoiceProcess(installation.model_file(name))
            except (ForewordError, OSError) as error:
                raise VoiceError(describe(error)) from error
            return self._loaded[1]

    def close(self) -> None:
        """End the process, if there is one."""
        if self._loaded:
            self._loaded[1].close()

    def _name_for(self, language: Language) -> str:
        if language_of_voice(self.name) == language.code:
            return self.name
        others = (
            each for each in installation.installed_voices() if each.language == language.code
        )
        return next((each.name for each in others), "")


def _made_clear(text: str, language: Language) -> str:
    return with_full_negations(text) if language.code == ENGLISH else text
