"""The order in which the large model's process is asked its questions."""

import threading
import time
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from core.large_model.inbox import Deliver
from models.large_model.questions import NextWindow, Question

IDLE_SECONDS = 3  # after the last question, from which the next window is read no further


class Request(NamedTuple):
    """A question, which is made only when its turn comes, and what to do with its answer."""

    question: Callable[[], Question]
    deliver: Deliver


class Agenda:
    """First the word at the cursor, then those that may follow, the next window, and the rest."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._first: Request | None = None
        self._word: object = None
        self._ahead: deque[Request] = deque()  # of that word
        self._window: NextWindow | None = None
        self._rest: deque[Request] = deque()
        self._asked_at = 0.0
        self._is_closed = False
        self._changed = threading.Condition()

    def put_first(self, request: Request) -> None:
        """Put a request before all others, in place of any that still waits there."""
        with self._changed:
            self._first = request
            self._note_question()

    def put_ahead(self, word: object, requests: list[Request], window: NextWindow) -> None:
        """Put some requests before those for the same word, and in place of any for another."""
        with self._changed:
            self._ahead = deque([*requests, *(self._ahead if word is self._word else [])])
            self._word, self._window = word, window
            self._note_question()

    def put_last(self, request: Request) -> None:
        """Put a request behind all that typing needs."""
        with self._changed:
            self._rest.append(request)
            self._changed.notify()

    def close(self) -> None:
        """Have `take` give nothing more."""
        with self._changed:
            self._is_closed = True
            self._changed.notify()

    def take(self) -> Request | None:
        """Wait for the next request. There is none once the agenda is closed."""
        with self._changed:
            while not self._is_closed:
                if request := self._next():
                    return request
                self._changed.wait()
        return None

    def _next(self) -> Request | None:
        if request := self._first:
            self._first = None
            return request
        if self._ahead:
            return self._ahead.popleft()
        window = self._window
        if window is None or self._clock() - self._asked_at > IDLE_SECONDS:
            return self._rest.popleft() if self._rest else None

        def note(is_read: bool) -> None:
            with self._changed:
                if is_read and self._window is window:
                    self._window = None

        return Request(lambda: window, note)

    def _note_question(self) -> None:
        self._asked_at = self._clock()
        self._changed.notify()
