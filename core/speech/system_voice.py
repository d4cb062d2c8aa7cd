"""The voice that comes with the system: espeak-ng, macOS's `say`, or Windows' own."""

import math
import re
import shutil
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from core.speech.manner import Manner
from core.speech.program import START_SECONDS, speak_through
from core.speech.voice import VoiceError, VoiceHungError
from core.user.system import locale_name
from models.language import ENGLISH, Language

USUAL_WORDS_A_MINUTE = 175
# A line of `say -v ?`, such as "Eddy (Spanish (Spain)) es_ES    # ¡Hola! Me llamo Eddy."
_MAC_VOICE = re.compile(r"^(.+?)\s+([a-z]{2,3})[_-](\w+)\s+#", re.MULTILINE)
# These sing, whisper or buzz. Those of the second line come in many languages.
_MAC_NOVELTIES = re.compile(
    r"(?:Albert|Bad News|Bahh|Bells|Boing|Bubbles|Cellos|Fred|Good News|Jester|Junior|Kathy|Organ"
    r"|Ralph|Superstar|Trinoids|Whisper|Wobble|Zarvox"
    r"|Eddy|Flo|Grandma|Grandpa|Reed|Rocko|Sandy|Shelley)\b"
)
_WINDOWS_SCRIPT = (
    "$ErrorActionPreference = 'Stop'; Add-Type -AssemblyName System.Speech;"
    " $said = [IO.StreamReader]::new([Console]::OpenStandardInput());"  # as UTF-8
    " $voice = [Speech.Synthesis.SpeechSynthesizer]::new();"
    " if ($voice.Voice.Culture.TwoLetterISOLanguageName -ne $code) {"
    " $voice.SelectVoiceByHints(0, 0, 0, [cultureinfo]::CreateSpecificCulture($code)) };"
    " $voice.Rate = $rate; $voice.Volume = $volume; $voice.Speak($said.ReadToEnd())"
)


class _MacVoice(NamedTuple):
    name: str
    language: str
    region: str


class SystemVoice:
    """Speaks through the first of the system's speech programs that works."""

    def __init__(self, manner: Manner | None = None) -> None:
        self._manner = manner or Manner()

    def speaks(self, language: Language) -> bool:
        return True

    def say(self, text: str, language: Language, cut_off: threading.Event) -> bool:
        failure = VoiceError(f"install {next(iter(PROGRAMS))}, or set speech_command")
        for program, arguments_for in _installed():
            try:
                command = [program, *arguments_for(language, self._manner)]
                return speak_through(command, text, cut_off, rate=self._manner.rate)
            except VoiceHungError:
                raise  # another program would wait on the same sound device
            except VoiceError as error:
                failure = error
        raise failure


def _espeak_arguments(language: Language, manner: Manner) -> list[str]:
    rate, volume = str(round(USUAL_WORDS_A_MINUTE * manner.rate)), str(round(100 * manner.volume))
    changes = ["-s", rate, "-a", volume] if manner != Manner() else []
    return ["--stdin", *changes, "-v", _spoken_code(language)]


def _say_arguments(language: Language, manner: Manner) -> list[str]:
    """`say` has no option for the volume."""
    rate = ["-r", str(round(USUAL_WORDS_A_MINUTE * manner.rate))] if manner.rate != 1 else []
    return [*rate, *_say_voice(language)]


def _say_voice(language: Language) -> list[str]:
    """Choose a voice for `say`, but keep the user's own choice in the locale's language."""
    code = _spoken_code(language)
    local_code, _, local_region = locale_name().partition(".")[0].partition("_")
    if code == (local_code if local_region else ENGLISH):
        return []
    voices = {each.name: each.region for each in _mac_voices() if each.language == code}
    if not voices:
        raise VoiceError(f"macOS has no {language.name} voice; add one under Spoken Content")
    regions = (local_region, code.upper())  # the second is the home of es, fr, de and most others

    def rank(name: str) -> tuple[bool, bool]:
        return bool(_MAC_NOVELTIES.match(name)), voices[name] not in regions

    return ["-v", min(voices, key=rank)]


def _powershell_arguments(language: Language, manner: Manner) -> list[str]:
    rate = round(10 * math.log(manner.rate, 3))  # at 10, it is three times as fast
    values = f"$code = '{language.code}'; $rate = {rate}; $volume = {round(100 * manner.volume)}"
    script = f"{values}; {_WINDOWS_SCRIPT}"
    return ["-NoProfile", "-NonInteractive", "-Command", script]


Arguments = Callable[[Language, Manner], list[str]]
PROGRAMS: dict[str, Arguments] = (
    {"powershell": _powershell_arguments}
    if sys.platform == "win32"
    else {"espeak-ng": _espeak_arguments, "say": _say_arguments, "espeak": _espeak_arguments}
)


def _installed() -> Iterator[tuple[str, Arguments]]:
    return ((program, how) for program, how in PROGRAMS.items() if shutil.which(program))


def _spoken_code(language: Language) -> str:
    return str(language.facts.get("voice", language.code))


@cache
def _mac_voices() -> list[_MacVoice]:
    """The voices that `say` has."""
    try:
        listing = subprocess.run(
            ["say", "-v", "?"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=START_SECONDS,
            check=True,
        )
    except (OSError, subprocess.SubprocessError) as error:
        raise VoiceError("say did not list its voices") from error
    return list(map(_MacVoice._make, _MAC_VOICE.findall(listing.stdout.decode(errors="replace"))))
