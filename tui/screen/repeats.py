"""Ignoring a key that is held down, or that a tremor presses twice."""


class RepeatDetector:
    """Remembers the last key, to tell a repeat from a new press."""

    def __init__(self) -> None:
        self._key = ""
        self._when = 0.0

    def is_repeat(self, key: str, when: float, within_ms: int) -> bool:
        """Note a press, and say whether the same key came just before it. `when` is in seconds."""
        is_repeat = key == self._key and 0 <= 1000 * (when - self._when) < within_ms
        self._key = key
        self._when = when
        return is_repeat
