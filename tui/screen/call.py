"""The call for help. It fills the screen, and its words and an alarm repeat until it is stopped."""

import time
from collections.abc import Callable
from math import ceil

from core.speech import alarm
from core.speech.queue import SpeechQueue
from core.speech.utterance import Urgency, Utterance
from core.switches.countdown import Countdown
from tui.screen.dialog import Dialog, Sign
from tui.screen.notices import Notices

WORDS_SECONDS = 4  # at most, for which the alarm waits for the words
QUIET_SECONDS = 2  # after the alarm
Say = Callable[[], Utterance]


class Call:
    """There is one in the program, so it goes on whichever mode has the screen."""

    def __init__(self, notices: Notices, speech: SpeechQueue) -> None:
        self._notices, self._speech = notices, speech
        self.clock: Callable[[], float] = time.monotonic
        self.sign: Sign | None = None  # while it is counted down or sounds
        self.countdown: Countdown | None = None
        self.covered: Dialog | None = None  # the question that comes back afterwards
        self._alarm = alarm.Alarm()
        self._say: Say | None = None
        self._words: Utterance | None = None  # as they were last queued
        self._plea = self._reason = ""  # as they are spoken
        self._words_at = self._alarm_at = 0.0

    @property
    def is_sounding(self) -> bool:
        return self._words is not None

    @property
    def seconds_left(self) -> int:
        """Of the countdown."""
        return max(ceil(self.countdown.ends_at - self.clock()), 0) if self.countdown else 0

    def count_down(self, text: str, say: Say, step_seconds: float) -> None:
        """Call after a few steps of the scan, unless that is cancelled."""
        if not self.sign:
            self._fill_screen(text)
            self._say, self.countdown = say, Countdown(step_seconds, self.clock())

    def sound(self, text: str, say: Say) -> None:
        """Call at once. `say` queues the words for the first time."""
        if not self.sign:
            self._fill_screen(text)
        if not self.is_sounding:
            self._begin(say)

    def add_reason(self, text: str, spoken: str) -> None:
        """If it is sounding, show and repeat what is wrong too, for whoever comes later."""
        if self.sign and self.is_sounding:
            self.sign.texts, self._reason = [self.sign.texts[0], text], spoken

    def stop(self) -> None:
        """End the call, if there is one."""
        self._alarm.silence()
        if self._words:
            self._speech.stop(self._words)
        if self.sign and not self._notices.dialog:
            self._notices.ask(self.covered)
        self.sign = self.countdown = self.covered = self._words = None

    def tick(self) -> bool:
        """Move on with the time, and say whether the screen may have changed. Call this often."""
        now, words = self.clock(), self._words
        if self.countdown and self._say:
            if now >= self.countdown.ends_at:
                self._begin(self._say)
            return True
        if words and self._alarm_at < self._words_at:
            if words.delivery.is_final or now >= self._words_at + WORDS_SECONDS:
                self._alarm_at = now
                self._alarm.sound()
                self._notices.ring()
        elif words and now >= self._alarm_at + alarm.SECONDS + QUIET_SECONDS:
            self._words_at = now
            if words.delivery.is_final:  # a repeat interrupts nothing
                repeated = f"{self._plea}\n{self._reason}".strip()
                self._words = Utterance(repeated, words.language, Urgency.REPLY)
                self._speech.add(self._words)
        return False

    def _fill_screen(self, text: str) -> None:
        self.sign, self.covered = Sign("", texts=[text]), self._notices.dialog
        self._notices.clear()

    def _begin(self, say: Say) -> None:
        self.countdown, self._words = None, say()
        self._plea, self._reason = self._words.text, ""
        self._words_at, self._alarm_at = self.clock(), -float("inf")
