"""The document that is open: its file, its text and its rescue copy."""

from collections.abc import Callable
from pathlib import Path

from core.session import Session
from core.user.settings import Settings
from tui.editor.files.recovery import Rescue, Rescuer
from tui.editor.files.text_file import TextFile
from tui.editor.proofing import Proofer
from tui.editor.suggester import Suggester
from tui.editor.text.buffer import Buffer
from tui.editor.text.composer import Composer
from tui.editor.text.viewport import Viewport


class Desk:
    def __init__(
        self,
        session: Session,
        settings: Settings,
        file: TextFile,
        tell: Callable[[str], None],
        rescued_as: Path | None = None,
    ) -> None:
        self._session, self._settings, self._tell = session, settings, tell
        self._rescued_as = rescued_as
        session.engine.your_words.report_to(tell)
        self._start_on(file)

    @property
    def modified(self) -> bool:
        return self.buffer.text != self.file.saved_text

    def load(self, file: TextFile) -> None:
        """Leave this document, which has been saved or discarded, for another."""
        self.drop_rescue_copy()
        self._start_on(file)

    def write(self, path: Path) -> None:
        """Save, with no questions asked."""
        self.file.save(self.buffer.text, path, self.rescue_now)
        self.drop_rescue_copy()
        self._tell(f"Saved {path}")
        self.rescuer = Rescuer(path, self._tell)
        self._session.learn_saved(self.buffer.text, self.buffer.origins, path)

    def notice_change(self) -> bool:
        """Have the rescue copy follow the text, and say whether that had changed."""
        if has_changed := self.buffer.version != self._rescued_version:
            self._keep_rescue_copy()
        return has_changed

    def rescue_now(self) -> bool:
        """Have the rescue copy hold the text as it stands, and say whether it does."""
        self._keep_rescue_copy()
        return self.rescuer.flush()

    def drop_rescue_copy(self) -> None:
        self.rescuer.keep(None)
        self.rescuer.close()

    def abandon(self) -> str:
        """End with no chance to save. Says what became of any unsaved text."""
        self._keep_rescue_copy()
        if self.rescuer.close() or not self.modified:
            return "your unsaved text is kept; start again to restore it" * self.modified
        return f"no rescue copy could be kept. Your unsaved text was:\n{self.buffer.text}"

    def _start_on(self, file: TextFile) -> None:
        self.file = file
        self.buffer = Buffer(file.saved_text, self._session.open(file.saved_text, file.path))
        self.composer = Composer(self.buffer, self._session)
        self.viewport = Viewport(self.buffer)
        self.suggester = Suggester(self._session, self.buffer, self._settings)
        self.proofer = Proofer(self._session, self.buffer, self.suggester)
        if file.remark:
            self._tell(file.remark)
        self.rescuer = Rescuer(self._rescued_as or file.path, self._tell)
        self._rescued_version = 0
        self.set_aside: dict[str, str] = {}  # unsaved text, by what is shown in its place for now

    def _keep_rescue_copy(self) -> None:
        file, buffer = self.file, self.buffer
        path = str(file.path.absolute()) if file.path else None
        hidden = self.set_aside.get(buffer.text) if self.set_aside else None
        text, cursor = (hidden, len(hidden)) if hidden else (buffer.text, buffer.cursor)
        rescue = Rescue(text, cursor, path, file.encoding, file.has_bom, file.digest)
        self.rescuer.keep(rescue if self.modified else None)
        self._rescued_version = buffer.version
