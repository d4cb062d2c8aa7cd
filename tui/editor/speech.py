"""Speaking through the system's speech program, without holding up a key."""

import re
import shutil
import subprocess
import threading
from collections.abc import Callable

from models.errors import ForewordError

KNOWN_COMMANDS = (["espeak-ng", "--stdin"], ["say"], ["espeak", "--stdin"])
# espeak-ng ends well even with no audio device. ALSA's own lines come also when another is found.
_COMPLAINT = re.compile(
    r"^(?!ALSA lib|.*\bjack).*\b(?:error|failed|cannot|can't|unable to|no such)\b.*", re.I | re.M
)


class Speaker:
    def __init__(self, command: list[str], on_failure: Callable[[str], None]) -> None:
        self._commands = [command] if command else KNOWN_COMMANDS
        self._on_failure = on_failure
        self._speaking: subprocess.Popen[bytes] | None = None

    def speak(self, text: str) -> None:
        """Start speaking, in place of whatever is still being said."""
        command = next((each for each in self._commands if shutil.which(each[0])), None)
        if command is None:
            raise ForewordError(
                f"To speak, install {self._commands[0][0]}, or set speech_command in the settings"
            )
        interrupted, self._speaking = self._speaking, None
        if interrupted:
            interrupted.terminate()
        pipe = subprocess.PIPE
        self._speaking = subprocess.Popen(
            command, stdin=pipe, stdout=subprocess.DEVNULL, stderr=pipe
        )
        # espeak-ng and say both take "[[" as the start of an instruction.
        data = (text.replace("[", "[ ") if "[[" in text else text).encode(errors="ignore")
        threading.Thread(target=self._feed, args=(self._speaking, data), daemon=True).start()

    def _feed(self, process: subprocess.Popen[bytes], data: bytes) -> None:
        said = process.communicate(data)[1].decode(errors="replace")
        complaints = _COMPLAINT.findall(said) or re.findall(r".*Unknown PCM default.*", said)
        if process is self._speaking and (process.returncode or complaints):
            cause = complaints[-1] if complaints else f"status {process.returncode}"
            self._on_failure(f"Nothing was heard: the speech program failed ({cause.strip()})")
