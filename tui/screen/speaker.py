"""What the screen says aloud, and what it shows when that cannot be heard."""

from collections.abc import Callable
from functools import cache, partial

from core.session import Session
from core.speech.chosen_voice import ChosenVoice
from core.speech.echo import Echo
from core.speech.queue import SpeechQueue
from core.speech.system_voice import SystemVoice
from core.speech.utterance import Delivery, Urgency, Utterance
from core.speech.voice import Voice
from core.suggestion import Suggestion
from core.user.settings import Settings
from models.errors import ForewordError
from tui.screen.notices import Notices
from tui.screen.open_document import OpenDocument
from tui.screen.text.buffer import Buffer

OnDelivery = Callable[[Delivery], object]


def open_speech_queue(settings: Settings) -> SpeechQueue:
    """A queue for the voice in the settings, with the system's voice behind it."""
    voices: list[Voice] = [SystemVoice()]
    if settings.speech_command:
        voices.insert(0, ChosenVoice(settings.speech_command))
    return SpeechQueue(voices)


class Speaker:
    """Speaks the user's messages, the listed words and an echo of the typing."""

    def __init__(
        self, queue: SpeechQueue, session: Session, settings: Settings, notices: Notices
    ) -> None:
        self.queue, self._session, self._notices = queue, session, notices
        self._echo_unit = settings.echo
        self._echo_in = cache(self._open_echo)
        self._echoed: tuple[int, str] | None = None
        self._last_text: Utterance | None = None
        self._last_list: Utterance | None = None

    def say_message(
        self,
        text: str,
        urgency: Urgency = Urgency.MESSAGE,
        on_delivery: OnDelivery = lambda _: None,
    ) -> Utterance:
        """Say something to a listener. If no voice can, it becomes a sign, with the bell."""

        def follow(utterance: Utterance) -> None:
            on_delivery(utterance.delivery)
            if utterance.delivery == Delivery.FAILED:
                self._notices.show_sign(text, _report(utterance))
            self._tell_trouble(utterance)

        return self._say(text, urgency, follow)

    def speak_text(self, document: OpenDocument) -> None:
        """Say the selection, or what is new. Asked again for the same, it starts over."""
        buffer, span = document.buffer, document.buffer.selection
        if not buffer.selected_text:
            span = document.unspoken.take(buffer.text, buffer.cursor)
        text = buffer.text[slice(*span)]
        if not text.strip():
            raise ForewordError("There is nothing to speak")
        if self._last_text and self._last_text.text == text:
            self.queue.stop(self._last_text)
        self._last_text = self.say_message(text, on_delivery=partial(self._tell_progress, text))
        document.learner.learn_spoken(buffer.text, *span)

    def read_list(self, listed: list[Suggestion]) -> None:
        """Say the listed words, in place of an earlier list, whose numbers no longer hold."""
        if not listed:
            raise ForewordError("No word is listed")
        if self._last_list:
            self.queue.stop(self._last_list)
        text = "\n".join(f"{n}, {each.text}." for n, each in enumerate(listed, 1))
        self._last_list = self._say(text, Urgency.REPLY, self._tell_trouble)

    def echo(self, buffer: Buffer) -> None:
        """Say what was just finished. A word is not said again for the marks that follow it."""
        if self._echo_unit == "off":
            return
        found = self._echo_in(self._session.model.language.code).finished(
            buffer.place, self._echo_unit
        )
        is_new = found and not (
            self._echoed and self._echoed[0] == found[0] and found[1].startswith(self._echoed[1])
        )
        self._echoed = found
        if found and is_new:
            self._say(found[1], Urgency.MESSAGE, self._tell_trouble)

    def stop(self) -> None:
        """Silence the voice, and drop all that waits."""
        self._notices.tell("Stopped" if self.queue.unsaid else "Nothing is being spoken")
        self.queue.stop_all()

    def _say(
        self, text: str, urgency: Urgency, on_change: Callable[[Utterance], object]
    ) -> Utterance:
        utterance = Utterance(text, self._session.model.language, urgency, on_change)
        self.queue.add(utterance)
        return utterance

    def _open_echo(self, code: str) -> Echo:
        engine = self._session.workspace.engine(code)
        return Echo(engine.model, engine.redactor)

    def _tell_progress(self, text: str, delivery: Delivery) -> None:
        speaking = f"Speaking: {' '.join(text[:200].split())}"
        if delivery == Delivery.SPEAKING:
            self._notices.tell(speaking)
        elif self._notices.message == speaking:
            self._notices.tell("")

    def _tell_trouble(self, utterance: Utterance) -> None:
        if utterance.problem and utterance.delivery in (Delivery.SPOKEN, Delivery.FAILED):
            self._notices.tell(_report(utterance))
        self._notices.redraw()


def _report(utterance: Utterance) -> str:
    if utterance.delivery == Delivery.FAILED:
        return f"Nothing was heard: {utterance.problem}"
    return f"The system's voice spoke: {utterance.problem}"
