"""All that must differ between Linux, macOS and Windows, but for the terminal's driver."""

import os
import shutil
import signal
import sys
from pathlib import Path

from models.language import Language

NICENESS = 10  # keys come first on a busy machine

if sys.platform == "win32":
    import subprocess

    ENDING_SIGNALS = (signal.SIGBREAK, signal.SIGINT, signal.SIGTERM)  # the first: a closed window
    BACKGROUND_FLAGS = subprocess.BELOW_NORMAL_PRIORITY_CLASS

    def speech_commands(language: Language) -> list[list[str]]:
        """Programs that speak their standard input, the best first."""
        script = (
            "$ErrorActionPreference = 'Stop'; Add-Type -AssemblyName System.Speech;"
            " $said = [IO.StreamReader]::new([Console]::OpenStandardInput());"  # as UTF-8
            " $voice = [Speech.Synthesis.SpeechSynthesizer]::new();"
            f" $code = '{language.code}';"
            " if ($voice.Voice.Culture.TwoLetterISOLanguageName -ne $code) {"
            " $voice.SelectVoiceByHints(0, 0, 0, [cultureinfo]::CreateSpecificCulture($code)) };"
            " $voice.Speak($said.ReadToEnd())"
        )
        return [["powershell", "-NoProfile", "-NonInteractive", "-Command", script]]

    def give_way() -> None:
        """The flags have done it."""

else:
    ENDING_SIGNALS = (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM)
    BACKGROUND_FLAGS = 0

    def speech_commands(language: Language) -> list[list[str]]:
        """Programs that speak their standard input, the best first."""
        espeak = ["--stdin", "-v", language.facts.get("voice", language.code)]
        say = ["-v", name] if (name := language.facts["mac_voice"]) else []
        return [["espeak-ng", *espeak], ["say", *say], ["espeak", *espeak]]

    def give_way() -> None:
        os.nice(NICENESS)


if sys.platform == "linux":
    import ctypes

    M_ARENA_MAX = -8  # from glibc's malloc.h

    def share_one_heap() -> None:
        """By default each thread keeps what it has freed, which comes to 20 MB."""
        if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
            mallopt(M_ARENA_MAX, 1)

    def make_twin(path: Path, staged: Path) -> bool:
        """Give a new file all that the system knows of an old one, and say whether that worked."""
        old = path.stat()
        if old.st_nlink > 1:
            return False
        os.chown(staged, old.st_uid, old.st_gid)
        shutil.copystat(path, staged)
        os.utime(staged)
        return _standing(staged) == _standing(path)

    def _standing(path: Path) -> object:
        """Who may do what with a file. Its access list is among its attributes."""
        status = path.stat()
        attributes = {name: os.getxattr(path, name) for name in os.listxattr(path)}
        return status.st_uid, status.st_gid, status.st_mode, attributes

else:

    def share_one_heap() -> None:
        """Only glibc needs telling."""

    def make_twin(path: Path, staged: Path) -> bool:
        """Python cannot copy access lists, tags or streams here."""
        return False
