"""The voice that the setting `speech_command` names."""

import shutil
import tempfile
import threading
from collections.abc import Sequence
from pathlib import Path

from core.speech.program import speak_through
from core.speech.voice import VoiceError
from core.user import places
from models.language import Language


class ChosenVoice:
    """Runs the user's program in a private folder, which is deleted after each utterance.

    So a recording that the program leaves behind, as Piper's `output.wav`, does not stay.
    """

    def __init__(self, command: Sequence[str]) -> None:
        self._command = command

    def speaks(self, language: Language) -> bool:
        return True

    def say(self, text: str, language: Language, cut_off: threading.Event) -> bool:
        name, *arguments = (part.replace("{language}", language.code) for part in self._command)
        program = shutil.which(name)
        if program is None:
            raise VoiceError(f"{name} is not installed")
        command = [str(Path(program).absolute()), *map(_with_full_path, arguments)]
        with _scratch_folder() as folder:
            return speak_through(command, text, cut_off, Path(folder))


def remove_recordings() -> None:
    """Delete what a speech program had written when Foreword was killed."""
    shutil.rmtree(places.speech_folder(), ignore_errors=True)


def _with_full_path(argument: str) -> str:
    """An argument, with its full path if it is a file, to be found from the scratch folder."""
    path = Path(argument)
    try:
        is_file = (path.suffix or len(path.parts) > 1) and path.is_file()
    except OSError:  # too long for a name, as a script given in full is
        return argument
    return str(path.absolute()) if is_file else argument


def _scratch_folder() -> tempfile.TemporaryDirectory[str]:
    try:
        places.make_private_folder(places.speech_folder())
        return tempfile.TemporaryDirectory(dir=places.speech_folder(), ignore_cleanup_errors=True)
    except OSError:  # a full disk must not take the voice away
        return tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
