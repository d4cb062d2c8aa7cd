"""From the keys that a switch sends to the presses that its user meant.

A terminal does not say when a key is let go. A held key sends itself once, pauses, and then
repeats quickly, so its first repeat looks like a new press until the second one comes.
"""

from dataclasses import dataclass

LONGEST_REPEAT_DELAY = 2.1  # seconds; macOS can be set to 2, and most systems wait 0.5
LEAST_HOLD = 3  # keys in quick succession that show that a switch was held


@dataclass
class _Burst:
    """Keys of one switch, each within the bounce time of the last."""

    switch: str
    last_at: float
    keys: int = 1


class Presses:
    """Counts a switch once, however it bounces and however long it is held."""

    def __init__(self, bounce_seconds: float) -> None:
        self._bounce = bounce_seconds
        self._bursts: dict[str, _Burst] = {}
        self._doubtful: _Burst | None = None  # a press, or the first repeat of a hold
        self._keys_before = 0  # in the burst before that one

    @property
    def is_in_doubt(self) -> bool:
        """Whether a press may yet count, so that the scan must stay where it is."""
        return self._doubtful is not None

    def key(self, switch: str, when: float, *, can_repeat: bool = True) -> list[str]:
        """Take a switch's key, and return the switches that now count as pressed."""
        last = self._bursts.get(switch)
        if last and 0 <= when - last.last_at < self._bounce:
            last.last_at = when
            last.keys += 1
            return []
        counted = self._settle()
        burst = self._bursts[switch] = _Burst(switch, when)
        if (
            can_repeat
            and self._bounce
            and last
            and last.keys < LEAST_HOLD
            and when - last.last_at < LONGEST_REPEAT_DELAY
        ):
            self._doubtful = burst
            self._keys_before = last.keys
            return counted
        return [*counted, switch]

    def tick(self, now: float) -> list[str]:
        """Return a switch that was in doubt, once it is plain that it was not held."""
        is_over = self._doubtful and now - self._doubtful.last_at >= self._bounce
        return self._settle() if is_over else []

    def _settle(self) -> list[str]:
        """End the doubt, and return its switch unless that was held.

        A switch that bounces does so each time, but a hold sends more keys than its press.
        """
        burst = self._doubtful
        self._doubtful = None
        return [burst.switch] if burst and burst.keys <= self._keys_before else []
