"""What there is one of in the program, whichever mode has the screen."""

from functools import cached_property, partial

from core.session import Session
from core.speech.queue import SpeechQueue
from core.speech.voices import Voices
from core.switches.figures import ScanFigures, load_figures, save_figures
from core.user.settings import Settings
from tui.screen.call import Call
from tui.screen.clipboard import Clipboard
from tui.screen.language_chooser import LanguageChooser
from tui.screen.neural_mode import NeuralMode
from tui.screen.notices import Notices


class Services:
    """The settings, the notices, speech, the call, the clipboard, languages and neural mode.

    The first mode makes and closes them. A mode that is opened over it only borrows them, so
    speech and a download go on when that one is left.
    """

    def __init__(self, session: Session, settings: Settings) -> None:
        self.settings = settings
        self.notices = Notices()
        self.voices = Voices(settings)
        self.speech = SpeechQueue(self.voices.in_order)
        self.call = Call(self.notices, self.speech)
        self.clipboard = Clipboard(self.notices)
        self.languages = LanguageChooser(session.workspace, self.notices)
        self.neural = NeuralMode(session, self.notices)
        self._writes = session.workspace.writes
        session.workspace.report_to(self.notices.tell)

    @cached_property
    def scan_figures(self) -> ScanFigures:
        """How the presses of a switch have been timed."""
        return load_figures()

    def keep_scan_figures(self) -> None:
        """Have them stored, between keys."""
        self._writes.add(partial(save_figures, self.scan_figures))

    def use(self, settings: Settings) -> None:
        """Go by other settings from now on."""
        self.voices.follow(settings)
        self.speech.voices = self.voices.in_order
        self.settings = settings

    def close(self) -> None:
        """Silence the voice, finish storing what was learnt, and stop the large model."""
        self.call.stop()
        self.speech.stop_all()
        self.speech.wait()
        self.voices.close()
        self._writes.wait()
        self.languages.wait()
        self.neural.close()
