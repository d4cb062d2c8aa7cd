"""What the editor says aloud: the user's message, the listed words, and an echo of the typing."""

from collections.abc import Callable

from core.session import Session
from core.suggestion import Suggestion
from core.user.settings import Settings
from models.errors import ForewordError
from tui.editor.speech import Speaker
from tui.editor.text.buffer import Buffer


class Voice:
    def __init__(self, session: Session, settings: Settings, tell: Callable[[str], None]) -> None:
        self._session, self._unit, self._tell = session, settings.echo, tell
        self.speaker = Speaker(settings.speech_command)
        self._echoed: tuple[int, str] | None = None

    def say(self, text: str, on_failure: Callable[[str], object], *, waits: bool = False) -> None:
        self.speaker.speak(text, on_failure, self._session.engine.model.language, waits=waits)

    def speak(self, buffer: Buffer) -> None:
        span = buffer.selection if buffer.selected_text else self._session.to_speak(buffer.place)
        text = buffer.text[slice(*span)]
        if not text.strip():
            raise ForewordError("There is nothing to speak")
        self._tell(f"Speaking: {' '.join(text[:200].split())}")
        self.say(text, self._tell)
        self._session.learn_spoken(buffer.text, buffer.origins, *span)

    def read_list(self, listed: list[Suggestion]) -> None:
        if not listed:
            raise ForewordError("No word is listed")
        self.say("\n".join(f"{n}, {each.text}." for n, each in enumerate(listed, 1)), self._tell)

    def echo(self, buffer: Buffer) -> None:
        """After typing or taking. A word is not said again for the marks that follow it."""
        if self._unit == "off":
            return
        found = self._session.finished(buffer.place, self._unit)
        is_new = found and not (
            self._echoed and self._echoed[0] == found[0] and found[1].startswith(self._echoed[1])
        )
        self._echoed = found
        if found and is_new:
            self.say(found[1], self._tell, waits=True)
