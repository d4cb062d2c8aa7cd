"""What the screen says aloud, and what it shows when that cannot be heard."""

from collections.abc import Callable
from functools import cache

import regex

from core.checking.markup import Markup, covered, hidden_parts
from core.reading.context import WINDOW
from core.session import Session
from core.speech.echo import Echo
from core.speech.manner import as_pronounced
from core.speech.utterance import Delivery, Urgency, Utterance
from core.suggestion import Suggestion
from core.translation import tr
from models.errors import ForewordError
from models.language import Language
from models.text.tokens import WORD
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

    @property
    def language(self) -> Language:
        return self._session.model.language

    @property
    def test_sentence(self) -> str:
        """Something to try the voice with, in the language in use."""
        return self.language.replies["wait"]

    def say_message(
        self,
        text: str,
        urgency: Urgency = Urgency.MESSAGE,
        on_delivery: OnDelivery = lambda _: None,
    ) -> Utterance:
        """Say something to a listener. If no voice can, it becomes a sign, with the bell."""

        def follow(utterance: Utterance) -> None:
            on_delivery(utterance.delivery)
            # A call has filled the screen already.
            if utterance.delivery == Delivery.FAILED and urgency != Urgency.CALL:
                self._notices.show_sign(text, _report(utterance))
            self._tell_trouble(utterance)

        return self._say(text, urgency, follow)

    def read_list(self, listed: list[Suggestion]) -> None:
        """Say the listed words, in place of an earlier list, whose numbers no longer hold."""
        if not listed:
            raise ForewordError(tr("No word is listed"))
        self.say_list([f"{n}, {self.with_hint(each.text)}" for n, each in enumerate(listed, 1)])

    def say_list(self, entries: list[str]) -> None:
        """Say some entries with a pause after each, in place of any that are still being said."""
        if self._last_list:
            self.queue.stop(self._last_list)
        text = "\n".join(f"{each}." if each[-1].isalnum() else each for each in entries if each)
        self._last_list = self._say(text, Urgency.REPLY, self._tell_trouble)

    def with_hint(self, word: str) -> str:
        """A word, with what it means if others sound or look like it."""
        hint = self._session.model.confusables.hint(word)
        return f"{word}: {hint}" if hint else word

    def spell_out(self, word: str) -> None:
        """Say a word and then its letters, and show them apart."""
        language = self._session.model.language
        letters, names = regex.findall(r"\X", word), language.facts.get("mark_names", {})
        self._notices.tell(" ".join(letters))
        spelt = ", ".join(names.get(letter) or language.upper(letter) for letter in letters)
        self.say_list([self.with_hint(word), spelt])

    def say_part(self, text: str, on_change: Callable[[Utterance], object]) -> Utterance:
        """Say part of the user's text to the user. If no voice can, that is a message."""

        def follow(utterance: Utterance) -> None:
            self._tell_trouble(utterance)
            on_change(utterance)

        return self._say(text, Urgency.MESSAGE, follow)

    def fit_to_say(self, text: str, start: int, end: int, markup: Markup) -> str:
        """A span of a text without its markup and secrets; or nothing, if it is only code."""
        first = max(start - WINDOW, 0)
        parts = list(hidden_parts(markup, text, start, end))
        if not WORD.search(covered(text[start:end], (part[:2] for part in parts), " ", start)):
            return ""
        syntax = (part[:2] for part in parts if not part.is_code)
        shown = covered(text[first:end], syntax, " ", first)
        echo = self._echo_in(self._session.model.language.code)
        return echo.without_secrets(shown, start - first, end - first)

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
        """Silence the voice, end any call for help, and drop all that waits."""
        call = self._services.call
        is_busy = self.unsaid or call.sign
        self._notices.tell(tr("Stopped") if is_busy else tr("Nothing is being spoken"))
        if not call.countdown:  # cancelling a call that never sounded costs no message
            self.queue.stop_all()
        call.stop()

    def _say(
        self, text: str, urgency: Urgency, on_change: Callable[[Utterance], object]
    ) -> Utterance:
        spoken = as_pronounced(text, self.language, self._services.settings.pronunciations)
        utterance = Utterance(spoken, self.language, urgency, on_change)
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
        return tr("Nothing was heard: {cause}", cause=utterance.problem)
    return tr("Another voice spoke: {cause}", cause=utterance.problem)
