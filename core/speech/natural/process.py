"""The parent's end of a natural voice's process."""

import pickle
import threading
import time
from contextlib import suppress
from itertools import count
from pathlib import Path
from queue import Empty, SimpleQueue

from core.speech.manner import Manner
from core.speech.natural.request import Answer, Request
from core.speech.program import POLL_SECONDS, seconds_allowed
from core.speech.voice import VoiceError, VoiceHungError
from core.user import processes

WORKER = "core.speech.natural.worker"


class VoiceProcess:
    """Starts loading a voice at once. Threads do the talking, so no stuck pipe holds a caller."""

    def __init__(self, model: Path) -> None:
        self._process = processes.start(WORKER, str(model), gives_way=False)
        self._numbers = count()
        self._requests = SimpleQueue[Request | None]()
        self._answers = SimpleQueue[Answer | None]()  # None once the process has ended
        threading.Thread(target=self._send, daemon=True).start()
        threading.Thread(target=self._receive, daemon=True).start()

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def say(
        self, text: str, manner: Manner, cut_off: threading.Event, recording: Path | None = None
    ) -> bool:
        """Say or record a text, as `Voice.say` describes."""
        request = Request(next(self._numbers), text, manner, recording)
        self._requests.put(request)
        deadline = time.monotonic() + seconds_allowed(text, manner.rate)
        while not cut_off.is_set():
            if time.monotonic() > deadline:
                self.close()
                raise VoiceHungError("the natural voice hung")
            with suppress(Empty):
                answer = self._answers.get(timeout=POLL_SECONDS)
                if answer is None:
                    raise VoiceError("the natural voice stopped")
                if answer.number == request.number and answer.problem:
                    raise VoiceError(f"the natural voice failed ({answer.problem})")
                if answer.number == request.number:
                    return True
        self._requests.put(Request(next(self._numbers)))
        return False

    def close(self) -> None:
        """End the process, and so any sound."""
        self._process.kill()
        self._process.wait()

    def _send(self) -> None:
        assert self._process.stdin
        with suppress(OSError), self._process.stdin as pipe:
            while request := self._requests.get():
                pickle.dump(request, pipe)
                pipe.flush()

    def _receive(self) -> None:
        assert self._process.stdout
        with suppress(OSError, EOFError, pickle.UnpicklingError), self._process.stdout as pipe:
            while True:
                self._answers.put(pickle.load(pipe))
        self.close()
        self._answers.put(None)
        self._requests.put(None)
