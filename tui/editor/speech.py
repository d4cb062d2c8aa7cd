"""Speaking through the system's speech program, without holding up a key."""

import shutil
import subprocess
import threading
from collections.abc import Callable

from models.errors import ForewordError

KNOWN_COMMANDS = (["espeak-ng", "--stdin"], ["say"], ["espeak", "--stdin"])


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
        if self._speaking:
            self._speaking.terminate()
        quiet = subprocess.DEVNULL
        self._speaking = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet
        )
        # espeak-ng and say both take "[[" as the start of an instruction.
        data = text.replace("[", "[ ").encode() if "[[" in text else text.encode()
        threading.Thread(target=self._feed, args=(self._speaking, data), daemon=True).start()

    def _feed(self, process: subprocess.Popen[bytes], data: bytes) -> None:
        process.communicate(data)
        if process.returncode > 0:
            self._on_failure(f"The speech program failed, with status {process.returncode}")
