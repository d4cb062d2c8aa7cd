"""The text that a mode is writing, with all that follows it."""

from collections.abc import Callable
from pathlib import Path

from core.checking.markup import Markup, markup_of
from core.edit_planner import EditPlanner
from core.learner import Learner
from core.session import Session
from tui.screen.files.rescue_writer import RescueWriter
from tui.screen.files.text_file import TextFile
from tui.screen.private_mode import PrivateMode
from tui.screen.proofing import Proofer
from tui.screen.rescuer import Rescuer
from tui.screen.services import Services
from tui.screen.suggester import Suggester
from tui.screen.text.buffer import Buffer
from tui.screen.text.composer import Composer
from tui.screen.text.viewport import Viewport


class OpenDocument:
    """Holds a buffer and the parts that work on it, which `load` makes anew for each text."""

    def __init__(
        self,
        session: Session,
        services: Services,
        file: TextFile,
        *,
        earlier: Callable[[], str] = lambda: "",
        rescued_as: Path | None = None,
        redact: Callable[[str], str] = lambda text: text,
    ) -> None:
        """`earlier` gives the text that comes before this one, as context for suggestions.

        The rescue copy is filed under `rescued_as`, or else the file's path, after `redact`.
        """
        self._session = session
        self._services = services
        self._notices = services.notices
        self._earlier = earlier
        self._rescued_as = rescued_as
        self._redact = redact
        self.privacy = PrivateMode(session)
        self._start_on(file)

    @property
    def markup(self) -> Markup:
        """How the text is written, by its file's name."""
        return markup_of(self.file.path) or Markup.MARKDOWN

    def load(self, file: TextFile) -> None:
        """Leave this text, which has been saved or discarded, for another."""
        self.rescuer.discard()
        self.underliner.stop()
        self._start_on(file)

    def toggle_private(self) -> None:
        """Begin or end private mode. The rescue copy goes, or comes back, at once."""
        self.privacy.toggle()
        self.rescuer.flush()

    def _start_on(self, file: TextFile) -> None:
        session = self._session
        session.reset()
        self.file = file
        self.learner = Learner(session, file.saved_text, file.path)
        self.planner = EditPlanner(session, file.path)
        self.buffer = Buffer(file.saved_text, self.learner.origins)
        self.composer = Composer(self.buffer, session, self.planner)
        self.viewport = Viewport(self.buffer)
        self.suggester = Suggester(session, self.buffer, self._services, self._earlier)
        self.proofer = Proofer(session, self.buffer, self.suggester, lambda: self.markup)
        self.underliner = self.proofer.underliner
        self.rescuer = self._new_rescuer()

    def _new_rescuer(self) -> Rescuer:
        writer = RescueWriter(self._rescued_as or self.file.path, self._notices.tell)
        return Rescuer(self.file, self.buffer, self.privacy, writer, self._redact)
