"""Speaking through the system's speech program, without holding up a key."""

import re
import shutil
import subprocess
import threading
from collections.abc import Callable

from core.user.system import speech_commands
from models.errors import ForewordError, describe
from models.language import Language

# espeak-ng ends well even with no audio device. ALSA's own lines come also when another is found.
_COMPLAINT = re.compile(
    r"^(?!ALSA lib|.*\bjack).*\b(?:error|failed|cannot|can't|unable to|no such)\b.*", re.I | re.M
)


class Speaker:
    def __init__(self, command: list[str]) -> None:
        self._command = command
        self._turns: list[_Turn] = []

    def speak(
        self,
        text: str,
        on_failure: Callable[[str], object],
        language: Language,
        *,
        waits: bool = False,
    ) -> None:
        """Start speaking: in place of whatever is still being said, or if it `waits`, after it."""
        own = [part.replace("{language}", language.code) for part in self._command]
        commands = [own] if own else speech_commands(language)
        command = next((each for each in commands if shutil.which(each[0])), None)
        if command is None:
            raise ForewordError(
                f"To speak, install {commands[0][0]}, or set speech_command in the settings"
            )
        self._turns = [turn for turn in self._turns if turn.is_alive()]
        for turn in [] if waits else self._turns:
            turn.interrupt()
        self._turns.append(_Turn(command, text, on_failure, self._turns[-1:] * waits))
        self._turns[-1].start()

    def finish(self, seconds: float) -> None:
        """Wait until all has been said, or so long."""
        for turn in self._turns[-1:]:
            turn.join(seconds)


class _Turn(threading.Thread):
    def __init__(
        self,
        command: list[str],
        text: str,
        on_failure: Callable[[str], object],
        ahead: list["_Turn"],
    ) -> None:
        super().__init__(daemon=True)
        self._command, self._on_failure, self._ahead = command, on_failure, ahead
        # espeak-ng and say both take "[[" as the start of an instruction.
        self._data = (text.replace("[", "[ ") if "[[" in text else text).encode(errors="ignore")
        self._process: subprocess.Popen[bytes] | None = None
        self._is_interrupted = False
        self._starting = threading.Lock()

    def interrupt(self) -> None:
        with self._starting:
            self._is_interrupted = True
            if self._process:
                self._process.terminate()

    def run(self) -> None:
        while self._ahead:
            self._ahead.pop().join()
        try:
            cause = self._say()
        except OSError as error:
            cause = describe(error)
        if cause and not self._is_interrupted:
            self._on_failure(f"Nothing was heard: the speech program failed ({cause.strip()})")

    def _say(self) -> str:
        """What went wrong, if anything."""
        with self._starting:
            if self._is_interrupted:
                return ""
            pipe = subprocess.PIPE
            process = self._process = subprocess.Popen(
                self._command, stdin=pipe, stdout=subprocess.DEVNULL, stderr=pipe
            )
        said = process.communicate(self._data)[1].decode(errors="replace")
        complaints: list[str] = _COMPLAINT.findall(said) or re.findall(
            r".*Unknown PCM default.*", said
        )
        return (
            complaints[-1]
            if complaints
            else f"status {process.returncode}" * bool(process.returncode)
        )
