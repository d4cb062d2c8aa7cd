"""The document that is open: its file, its text and its rescue copy."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from core.learning.origins import PRIVATE, without_private
from core.secrets.files import holds_secrets
from core.session import Session
from core.user.settings import Settings
from tui.editor.files.recovery import Rescue, Rescuer
from tui.editor.files.text_file import TextFile
from tui.editor.proofing import Proofer
from tui.editor.suggester import Suggester
from tui.editor.text.buffer import Buffer
from tui.editor.text.composer import Composer
from tui.editor.text.viewport import Viewport

SECRETS_NOTICE = "This file holds secrets: nothing is learnt, and no rescue copy is kept"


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
        self._restored_from: list[Path] = []
        self.is_private_for_file = False  # and not by the user's own choice
        session.engine.your_words.report_to(tell)
        self._start_on(file)

    @property
    def modified(self) -> bool:
        return self.buffer.text != self.file.saved_text

    @property
    def is_private(self) -> bool:
        return self._session.policy.private

    def toggle_private(self) -> None:
        """Begin or end private mode. The rescue copy goes, or comes back, at once."""
        self.is_private_for_file = False
        self._set_private(not self.is_private)
        self.rescue_now()

    def load(self, file: TextFile) -> None:
        """Leave this document, which has been saved or discarded, for another."""
        self.drop_rescue_copy()
        self._start_on(file)

    def write(self, path: Path) -> None:
        """Save, with no questions asked."""
        is_secret = not self.file.is_at(path) and holds_secrets(path, self.buffer.text)
        if is_secret:
            self._protect_secrets()
        self.file.save(self.buffer.text, path, self.rescue_now, needs_copy=not self.is_private)
        self.drop_rescue_copy()
        self._tell(f"Saved. {SECRETS_NOTICE}" if is_secret else f"Saved {path}")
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
        return self.rescuer.flush() and not self._has_private_text()

    def supersede(self, restored: Path) -> None:
        """Delete a file that the text was restored from, once it is no longer the only copy."""
        if self.rescue_now():
            restored.unlink(missing_ok=True)
        else:
            self._restored_from.append(restored)

    def drop_rescue_copy(self) -> None:
        """Let go of the unsaved text, which has been saved or discarded."""
        while self._restored_from:
            self._restored_from.pop().unlink(missing_ok=True)
        self.rescuer.keep(None)
        self.rescuer.close()

    def abandon(self) -> str:
        """End with no chance to save. Says what became of any unsaved text."""
        self._keep_rescue_copy()
        is_kept = self.rescuer.close()
        if not self.modified:
            return ""
        if self.is_private:
            return "your unsaved text was private, so it is not kept"
        if is_kept:
            return "your unsaved text is kept; start again to restore it"
        return f"no rescue copy could be kept. Your unsaved text was:\n{self.unsaved_text()}"

    def unsaved_text(self) -> str:
        """The text that may be rescued: all but what was written in private mode."""
        if self.is_private:
            return ""
        return self.with_hidden_text(without_private(self.buffer.text, self.buffer.origins))

    def _set_private(self, is_private: bool) -> None:
        self._session.policy = replace(self._session.policy, private=is_private)

    def _protect_secrets(self) -> None:
        self.is_private_for_file = self.is_private_for_file or not self.is_private
        self._set_private(True)

    def _has_private_text(self) -> bool:
        return self.is_private or PRIVATE in self.buffer.origins

    def _start_on(self, file: TextFile) -> None:
        self.file = file
        if self.is_private_for_file:
            self.is_private_for_file = False
            self._set_private(False)
        self.buffer = Buffer(file.saved_text, self._session.open(file.saved_text, file.path))
        self.composer = Composer(self.buffer, self._session)
        self.viewport = Viewport(self.buffer)
        self.suggester = Suggester(self._session, self.buffer, self._settings)
        self.proofer = Proofer(self._session, self.buffer, self.suggester)
        if file.remark:
            self._tell(file.remark)
        if holds_secrets(file.path, file.saved_text):
            self._protect_secrets()
            self._tell(SECRETS_NOTICE)
        self.rescuer = Rescuer(self._rescued_as or file.path, self._tell)
        self._rescued_version = 0
        # Talk mode adds a message that it has set aside while another is shown in its place.
        self.with_hidden_text: Callable[[str], str] = lambda text: text

    def _keep_rescue_copy(self) -> None:
        file, buffer, text = self.file, self.buffer, self.unsaved_text()
        path = str(file.path.absolute()) if file.path else None
        cursor = buffer.cursor if text is buffer.text else len(text)
        rescue = Rescue(text, cursor, path, file.encoding, file.has_bom, file.digest)
        self.rescuer.keep(None if self.is_private or text == file.saved_text else rescue)
        self._rescued_version = buffer.version
