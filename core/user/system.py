"""All that must differ between Linux, macOS and Windows, but for the terminal's driver."""

import os
import shutil
import signal
import sys
from pathlib import Path

NICENESS = 10  # keys come first on a busy machine

if sys.platform == "win32":
    import subprocess

    ENDING_SIGNALS = (signal.SIGBREAK, signal.SIGINT, signal.SIGTERM)  # the first: a closed window
    BACKGROUND_FLAGS = subprocess.BELOW_NORMAL_PRIORITY_CLASS
    _SPEAK = (
        "$ErrorActionPreference = 'Stop'; Add-Type -AssemblyName System.Speech;"
        " $said = [IO.StreamReader]::new([Console]::OpenStandardInput(), [Text.Encoding]::UTF8);"
        " [Speech.Synthesis.SpeechSynthesizer]::new().Speak($said.ReadToEnd())"
    )
    SPEECH_COMMANDS = [["powershell", "-NoProfile", "-NonInteractive", "-Command", _SPEAK]]

    def give_way() -> None:
        """The flags have done it."""

else:
    ENDING_SIGNALS = (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM)
    BACKGROUND_FLAGS = 0
    SPEECH_COMMANDS = [["espeak-ng", "--stdin"], ["say"], ["espeak", "--stdin"]]

    def give_way() -> None:
        os.nice(NICENESS)


if sys.platform == "linux":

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

    def make_twin(path: Path, staged: Path) -> bool:
        """Python cannot copy access lists, tags or streams here."""
        return False
