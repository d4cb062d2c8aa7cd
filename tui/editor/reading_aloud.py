"""Speaking part of the editor's document."""

from functools import partial

from core.speech.utterance import Delivery, Utterance
from models.errors import ForewordError
from tui.editor.file_document import FileDocument
from tui.screen.notices import Notices
from tui.screen.speaker import Speaker

SHOWN_CHARACTERS = 200  # of what is being spoken; more than the bottom line holds


class TextSpeaker:
    """Says the selection or what is new, and shows it on the bottom line meanwhile."""

    def __init__(self, document: FileDocument, speaker: Speaker, notices: Notices) -> None:
        self._document = document
        self._speaker = speaker
        self._notices = notices
        self._last: Utterance | None = None

    def speak(self) -> None:
        """Say the selection, or what is new. Asked again for the same, it starts over."""
        document = self._document
        buffer = document.buffer
        start, end = buffer.selection
        if start == end:
            start, end = document.unspoken.take(buffer.text, buffer.cursor)
        text = buffer.text[start:end]
        if not text.strip():
            raise ForewordError("There is nothing to speak")
        if self._last and self._last.text == text:
            self._speaker.queue.stop(self._last)
        self._last = self._speaker.say_message(text, on_delivery=partial(self._tell_progress, text))
        document.learner.learn_spoken(buffer.text, start, end)

    def _tell_progress(self, text: str, delivery: Delivery) -> None:
        speaking = f"Speaking: {' '.join(text[:SHOWN_CHARACTERS].split())}"
        if delivery == Delivery.SPEAKING:
            self._notices.tell(speaking)
        elif self._notices.message == speaking:
            self._notices.tell("")
