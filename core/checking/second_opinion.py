"""What the large model of neural mode makes of a real word that the check is unsure of."""

import threading
import time
from collections.abc import Callable

from cachetools import LRUCache

from core.large_model.agenda import Request
from core.large_model.clients import LargeModelClient
from models.large_model.questions import Comparison

LONGEST_WAIT, WAITING_SECONDS = 20, 0.05  # seconds; the model's process may have been ended
HELD = 4000  # answers


class SecondOpinions:
    """Asks the large model, and remembers its answers. Any thread may call it."""

    def __init__(self, client: LargeModelClient) -> None:
        self._client = client
        self._gains: LRUCache[Comparison, float] = LRUCache(HELD)
        self._lock = threading.Lock()

    def gain(self, question: Comparison, may_wait: Callable[[], bool]) -> float | None:
        """How many nats likelier the rival's text is; or None, if that is not known in time."""
        answered = threading.Event()

        def note(gain: float) -> None:
            with self._lock:
                self._gains[question] = gain
            answered.set()

        if self._known(question) is None and self._client.is_ready and may_wait():
            self._client.ask_when_free(Request(lambda: question, note))
            deadline = time.monotonic() + LONGEST_WAIT
            while not answered.wait(WAITING_SECONDS):
                if not (self._client.is_ready and may_wait() and time.monotonic() < deadline):
                    break
        return self._known(question)

    def _known(self, question: Comparison) -> float | None:
        with self._lock:
            return self._gains.get(question)
