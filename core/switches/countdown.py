"""The wait between choosing the call for help on the screen, and its sounding."""

STEPS = 3  # of the scan, for which it waits
USUAL_STEP = 1.2  # seconds, where the scan is not timed
LONGEST_GUARD = 1.0  # seconds


class Countdown:
    """A press cancels it, unless it follows the last one closely.

    So someone who presses again and again in distress does not cancel their own call.
    """

    def __init__(self, step_seconds: float, now: float) -> None:
        step = step_seconds or USUAL_STEP
        self.ends_at = now + STEPS * step
        self._guard = min(step, LONGEST_GUARD)
        self._pressed_at = now

    def is_cancelled_by_press(self, now: float) -> bool:
        """Take a press, and say whether it cancels."""
        is_deliberate = now - self._pressed_at >= self._guard
        self._pressed_at = now
        return is_deliberate
