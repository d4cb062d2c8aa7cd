"""The one queue for all that is spoken. Nothing leaves it unsaid unless the user stops it."""

import threading
import time
from bisect import insort
from collections.abc import Callable, Sequence

from core.speech.utterance import Delivery, Urgency, Utterance
from core.speech.voice import Voice, VoiceError, VoiceHungError

REST_SECONDS = 60  # for which a voice that has hung is passed over, so that messages do not crawl


class SpeechQueue:
    """Says utterances one at a time, in a thread of its own. Any thread may call it.

    Each utterance goes to the first of the voices, and to the next if that one fails.
    """

    def __init__(
        self, voices: Sequence[Voice], clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.voices = voices
        self._clock = clock
        self._changed = threading.Condition()
        self._waiting: list[Utterance] = []
        self._current: Utterance | None = None
        self._cut_off = threading.Event()
        self._is_current_stopped = False
        self._is_running = False
        self._hung: dict[Voice, tuple[float, str]] = {}  # when, and the error

    @property
    def unsaid(self) -> list[Utterance]:
        """The utterance that is being spoken, if any, and then those that wait."""
        with self._changed:
            return [self._current, *self._waiting] if self._current else list(self._waiting)

    def add(self, utterance: Utterance) -> None:
        """Queue an utterance behind all that are at least as urgent."""
        with self._changed:
            self._enqueue(utterance)
            current = self._current
            if utterance.urgency == Urgency.CALL and current and current.urgency != Urgency.CALL:
                self._cut_off.set()
            if not self._is_running:
                self._is_running = True
                threading.Thread(target=self._run, daemon=True).start()

    def stop(self, utterance: Utterance) -> None:
        """Silence one utterance, or take it out of the queue."""
        with self._changed:
            if utterance is self._current:
                self._is_current_stopped = True
                self._cut_off.set()
            elif utterance in self._waiting:
                self._waiting.remove(utterance)
                self._report(utterance, Delivery.STOPPED)

    def stop_all(self) -> None:
        """Silence the voice, and empty the queue."""
        with self._changed:
            for utterance in self.unsaid:
                self.stop(utterance)

    def wait(self) -> None:
        """Return once the queue is empty and the voice is silent."""
        with self._changed:
            while self._is_running:
                self._changed.wait(0.1)  # on Windows, Ctrl+C does not end an endless wait

    def _enqueue(self, utterance: Utterance) -> None:
        insort(self._waiting, utterance, key=lambda each: each.urgency)

    def _run(self) -> None:
        while utterance := self._begin_next():
            self._settle(utterance, self._say(utterance))

    def _begin_next(self) -> Utterance | None:
        with self._changed:
            if not self._waiting:
                self._is_running = False
                self._changed.notify_all()
                return None
            self._current = self._waiting.pop(0)
            self._cut_off.clear()
            self._is_current_stopped = False
            self._report(self._current, Delivery.SPEAKING)
            return self._current

    def _say(self, utterance: Utterance) -> Delivery:
        """Try each voice in turn. An utterance that was cut off is WAITING again."""
        problems = []
        for voice in self.voices:
            if not voice.speaks(utterance.language):
                continue
            if resting := self._reason_to_rest(voice):
                problems.append(resting)
                continue
            try:
                is_whole = voice.say(utterance.text, utterance.language, self._cut_off)
            except VoiceHungError as error:
                self._hung[voice] = self._clock(), str(error)
                problems.append(str(error))
            except VoiceError as error:
                problems.append(str(error))
            except Exception as error:  # whatever is wrong with one voice, the queue must go on
                problems.append(repr(error))
            else:
                utterance.problem = "; ".join(problems)
                return Delivery.SPOKEN if is_whole else Delivery.WAITING
        utterance.problem = "; ".join(problems)
        return Delivery.FAILED

    def _reason_to_rest(self, voice: Voice) -> str:
        """Why a voice is passed over, if it is. The last never is, since none could stand in."""
        if voice not in self._hung or voice is self.voices[-1]:
            return ""
        hung_at, reason = self._hung[voice]
        return reason if self._clock() - hung_at < REST_SECONDS else ""

    def _settle(self, utterance: Utterance, delivery: Delivery) -> None:
        with self._changed:
            self._current = None
            if self._is_current_stopped and delivery != Delivery.SPOKEN:
                delivery = Delivery.STOPPED
            if delivery == Delivery.WAITING:
                utterance.urgency = Urgency.INTERRUPTED
                self._enqueue(utterance)
            self._report(utterance, delivery)

    def _report(self, utterance: Utterance, delivery: Delivery) -> None:
        utterance.delivery = delivery
        utterance.on_change(utterance)
