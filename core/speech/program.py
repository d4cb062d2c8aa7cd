"""Running a program that speaks its standard input, and telling whether it was heard."""

import os
import re
import subprocess
import threading
import time
from collections.abc import Sequence
from pathlib import Path

from core.speech.voice import VoiceError, VoiceHungError
from core.user.system import group_is_running, kill_group
from models.errors import describe

# A voice has hung after so long. Speech at 60 words a minute takes 0.17 seconds a character.
START_SECONDS = 8.0
CHARACTER_SECONDS = 0.25
DIGIT_SECONDS = 0.75  # more, since a digit is a word or two
POLL_SECONDS = 0.02

# espeak-ng with no sound device, and Piper with no player, complain and yet end with status 0.
# ALSA's and JACK's own lines come also when another device is then found.
_COMPLAINT = re.compile(
    r"^(?!ALSA lib|.*\bjack)"
    r".*\b(?:error|failed|cannot|can't|unable to|no such|not available)\b.*"
    r"|^.*Unknown PCM default.*",
    re.IGNORECASE | re.MULTILINE,
)
_LOG_PREFIX = re.compile(r"^[A-Z]+:[\w.]+:")  # as Python's logging writes it
# Piper waits only five seconds for its player. Then it fails, and the player plays on.
_GAVE_UP_WAITING = re.compile(r"TimeoutExpired|timed out after")


def seconds_allowed(text: str, rate: float = 1) -> float:
    """How long a voice may take over a text, at some rate, before it counts as hung."""
    digits = len(re.findall(r"\d", text))
    return START_SECONDS + (CHARACTER_SECONDS * len(text) + DIGIT_SECONDS * digits) / min(rate, 1)


def speak_through(
    command: Sequence[str],
    text: str,
    cut_off: threading.Event,
    folder: Path | None = None,
    rate: float = 1,
) -> bool:
    """Run a speech program in a folder, as `Voice.say` describes."""
    name = Path(command[0]).stem
    try:
        run = _SpeechProcess(command, text, folder)
    except OSError as error:
        raise VoiceError(f"{name} cannot be run ({describe(error)})") from error
    deadline = time.monotonic() + seconds_allowed(text, rate)
    while not run.has_ended():
        if cut_off.is_set():
            run.kill()
            return False
        if time.monotonic() > deadline:
            run.kill()
            raise VoiceHungError(f"{name} hung")
    if cause := run.failure():
        raise VoiceError(f"{name} failed ({cause})")
    return True


class _SpeechProcess:
    """One run of a speech program, with any player that it starts."""

    def __init__(self, command: Sequence[str], text: str, folder: Path | None) -> None:
        self._text = text
        self._errors = ""
        self._was_outlived = False
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            cwd=folder,
            env=os.environ | {"ORT_DISABLE_TELEMETRY": "1"},  # Piper runs ONNX Runtime
            start_new_session=True,
        )
        self._exchange = threading.Thread(target=self._send_text, daemon=True)
        self._exchange.start()

    def has_ended(self) -> bool:
        """Wait a moment, and say whether the program and all that it started are over."""
        self._exchange.join(POLL_SECONDS)
        if self._process.poll() is None:
            is_playing = True
        else:
            is_playing = group_is_running(self._process)
            self._was_outlived = self._was_outlived or is_playing
        if is_playing and not self._exchange.is_alive():
            time.sleep(POLL_SECONDS)
        if not is_playing:
            self._exchange.join(1)  # a sound server that it started may keep the pipe for good
        return not is_playing

    def kill(self) -> None:
        kill_group(self._process)
        self._process.wait()

    def failure(self) -> str:
        """What went wrong in a run that has ended, if anything."""
        if self._was_outlived and _GAVE_UP_WAITING.search(self._errors):
            return ""
        errors = self._errors
        for line in filter(_COMPLAINT.match, self._text.splitlines()):
            errors = errors.replace(line.strip(), "")  # a program may log "I can't" as it says it
        if complaints := _COMPLAINT.findall(errors):
            return _LOG_PREFIX.sub("", complaints[-1]).strip()
        return f"status {self._process.returncode}" if self._process.returncode else ""

    def _send_text(self) -> None:
        text = self._text
        if "[[" in text:  # the start of an instruction, to espeak-ng and to say
            text = text.replace("[", "[ ")
        # espeak-ng 1.50 to 1.52 drop the last byte, which would turn "I can't" into "I can".
        data = f"{text}\n".encode(errors="ignore")
        self._errors = self._process.communicate(data)[1].decode(errors="replace")
