"""Reading the document aloud from the cursor, a sentence at a time."""

from functools import partial

from core.session import Session
from core.speech.utterance import Delivery, Utterance
from models.errors import ForewordError
from models.text.line_ends import Span
from models.text.sentences import REACH, sentence_at, sentence_spans
from tui.screen.notices import Notices
from tui.screen.open_document import OpenDocument
from tui.screen.speaker import Speaker

READING = "Reading. Any key stops it here"


class Reader:
    """Selects each sentence while it is spoken. It says no code block, markup or secret."""

    def __init__(
        self, session: Session, document: OpenDocument, speaker: Speaker, notices: Notices
    ) -> None:
        self._session, self._document = session, document
        self._speaker, self._notices = speaker, notices
        self._utterance: Utterance | None = None

    @property
    def is_reading(self) -> bool:
        return self._utterance is not None

    def begin(self) -> None:
        """Start with the sentence at the cursor; or at the top, if no text follows the cursor."""
        buffer, tokenizer = self._document.buffer, self._session.model.language.tokenizer
        cursor = buffer.selection[0]
        start, end = sentence_at(buffer.text, cursor, tokenizer)
        if not buffer.text[cursor:].strip():
            cursor = 0
        elif cursor < end:
            cursor = start
        if not self._read_from(cursor):
            raise ForewordError("There is nothing to read")

    def stop(self) -> None:
        """Fall silent, and leave the cursor at the start of the sentence that was being read."""
        if utterance := self._utterance:
            self._utterance = None
            self._speaker.queue.stop(utterance)
            self._document.buffer.move(self._document.buffer.selection[0])
            if self._notices.message == READING:
                self._notices.tell("")

    def _read_from(self, offset: int) -> bool:
        """Speak the first sentence from an offset that has words to say, if there is one."""
        document = self._document
        while span := self._sentence_from(offset):
            start, offset = span
            if said := self._speaker.fit_to_say(document.buffer.text, *span, document.markup):
                document.buffer.select(start, offset)
                document.suggester.offer()  # which moves the session to this sentence's language
                self._notices.tell(READING)
                self._utterance = self._speaker.say_part(said, self._when_changed)
                return True
        return False

    def _sentence_from(self, offset: int) -> Span | None:
        text, tokenizer = self._document.buffer.text, self._session.model.language.tokenizer
        for first in range(offset, len(text), REACH):
            for start, end in sentence_spans(text[first : first + REACH], tokenizer):
                return first + start, first + end
        return None

    def _when_changed(self, utterance: Utterance) -> None:
        if utterance.delivery.is_final:  # this is the voice's thread
            self._notices.later(partial(self._go_on, utterance))

    def _go_on(self, finished: Utterance) -> None:
        if finished is not self._utterance:
            return
        buffer = self._document.buffer
        if finished.delivery != Delivery.SPOKEN:
            self.stop()
        elif not self._read_from(buffer.cursor):
            self._utterance = None
            buffer.move(buffer.cursor)
            self._notices.tell("That is the end")
