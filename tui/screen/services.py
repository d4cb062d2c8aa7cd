"""What there is one of in the program, whichever mode has the screen."""

from core.session import Session
from core.speech.chosen_voice import ChosenVoice
from core.speech.queue import SpeechQueue
from core.speech.system_voice import SystemVoice
from core.speech.voice import Voice
from core.user.settings import Settings
from tui.screen.clipboard import Clipboard
from tui.screen.language_chooser import LanguageChooser
from tui.screen.neural_mode import NeuralMode
from tui.screen.notices import Notices


class Services:
    """The settings, the notices, the speech queue, the clipboard, languages and neural mode.

    The first mode makes and closes them. A mode that is opened over it only borrows them, so
    speech and a download go on when that one is left.
    """

    def __init__(self, session: Session, settings: Settings) -> None:
        self.settings = settings
        self.notices = Notices()
        self.speech = SpeechQueue(_voices(settings))
        self.clipboard = Clipboard(self.notices)
        self.languages = LanguageChooser(session.workspace, self.notices)
        self.neural = NeuralMode(session, self.notices)
        self._writes = session.workspace.writes
        session.workspace.report_to(self.notices.tell)

    def use(self, settings: Settings) -> None:
        """Go by other settings from now on."""
        if settings.speech_command != self.settings.speech_command:
            self.speech.voices = _voices(settings)
        self.settings = settings

    def close(self) -> None:
        """Silence the voice, finish storing what was learnt, and stop the large model."""
        self.speech.stop_all()
        self.speech.wait()
        self._writes.wait()
        self.languages.wait()
        self.neural.close()


def _voices(settings: Settings) -> list[Voice]:
    """The voice in the settings, if there is one, with the system's voice behind it."""
    if settings.speech_command:
        return [ChosenVoice(settings.speech_command), SystemVoice()]
    return [SystemVoice()]
