"""Answers about one word that may come late, and from another thread."""

from collections.abc import Callable, Hashable
from typing import Any

Deliver = Callable[[Any], None]


class Inbox:
    def __init__(self, on_late_answer: Callable[[], object]) -> None:
        self.on_late_answer = on_late_answer
        self.answers: dict[Hashable, Any] = {}
        self._asked: Hashable = None
        self._is_asking = False

    @property
    def is_in_use(self) -> bool:
        return self._asked is not None

    @property
    def is_awaited(self) -> bool:
        return self.is_in_use and self._asked not in self.answers

    def get(self, key: Hashable, ask: Callable[[Deliver], None]) -> Any:
        """The answer, or None if it is yet to come. A newer question takes an older one's turn."""

        def deliver(answer: Any) -> None:
            self.answers[key] = answer
            if not self._is_asking:
                self.on_late_answer()

        if key not in self.answers and key != self._asked:
            self._asked, self._is_asking = key, True
            try:
                ask(deliver)
            finally:
                self._is_asking = False
        return self.answers.get(key)
