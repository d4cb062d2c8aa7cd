"""What the screen says aloud, and what it shows when that cannot be heard."""

from collections.abc import Callable
from functools import cache

from core.session import Session
from core.speech.echo import Echo
from core.speech.utterance import Delivery, Urgency, Utterance
from core.suggestion import Suggestion
from models.errors import ForewordError
from tui.screen.services import Services
from tui.screen.text.buffer import Buffer

OnDelivery = Callable[[Delivery], object]


class Speaker:
    """Speaks the user's messages, the listed words and an echo of the typing."""

    def __init__(self, session: Session, services: Services) -> None:
        self.queue = services.speech
        self._session = session
        self._services = services
        self._notices = services.notices
        self._echo_in = cache(self._open_echo)
        self._echoed: tuple[int, str] | None = None  # its start, and its text
        self._last_list: Utterance | None = None

    @property
    def unsaid(self) -> list[Utterance]:
        return self.queue.unsaid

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
        unit = self._services.settings.echo
        if unit == "off":
            return
        language = self._session.model.language
        last = self._echoed
        self._echoed = self._echo_in(language.code).finished(buffer.place, unit)
        if self._echoed is None:
            return
        start, text = self._echoed
        if not (last and last[0] == start and text.startswith(last[1])):
            self._say(text, Urgency.MESSAGE, self._tell_trouble)

    def stop(self) -> None:
        """Silence the voice, and drop all that waits."""
        self._notices.tell("Stopped" if self.unsaid else "Nothing is being spoken")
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

    def _tell_trouble(self, utterance: Utterance) -> None:
        if utterance.problem and utterance.delivery in (Delivery.SPOKEN, Delivery.FAILED):
            self._notices.tell(_report(utterance))
        self._notices.redraw()


def _report(utterance: Utterance) -> str:
    if utterance.delivery == Delivery.FAILED:
        return f"Nothing was heard: {utterance.problem}"
    return f"The system's voice spoke: {utterance.problem}"
