"""The document that is open: its file, its text and its rescue copy."""

from collections.abc import Callable
from pathlib import Path

from core.edit_planner import EditPlanner
from core.learner import Learner
from core.learning.origins import PRIVATE, without_private
from core.secrets.files import holds_secrets
from core.session import Session
from core.speech.unspoken import Unspoken
from core.user.settings import Settings
from tui.screen.files.recovery import Rescue, Rescuer
from tui.screen.files.text_file import TextFile
from tui.screen.notices import Notices
from tui.screen.proofing import Proofer
from tui.screen.suggester import Suggester
from tui.screen.text.buffer import Buffer
from tui.screen.text.composer import Composer
from tui.screen.text.viewport import Viewport

SECRETS_NOTICE = "This file holds secrets: nothing is learnt, and no rescue copy is kept"


class OpenDocument:
    def __init__(
        self,
        session: Session,
        settings: Settings,
        file: TextFile,
        notices: Notices,
        rescued_as: Path | None = None,
    ) -> None:
        self._session, self._settings, self._tell = session, settings, notices.tell
        self._notices = notices
        self.text_to_rescue: Callable[[str], str] = str  # talk mode has rules of its own
        self.earlier: Callable[[], str] = str  # the text before this one, as talk mode has
        self._rescued_as = rescued_as
        self._restored_from: list[Path] = []
        self.is_private_for_file = False  # and not by the user's own choice
        session.workspace.report_to(notices.tell)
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
        self.learner.learn_saved(self.buffer.text, path)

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
        return self.text_to_rescue(without_private(self.buffer.text, self.buffer.origins))

    def _refine_soon(self) -> None:
        def refine() -> None:
            if not self._notices.dialog:  # a menu's words stay as they are shown
                self.suggester.refine()

        self._notices.later(refine)

    def _set_private(self, is_private: bool) -> None:
        self._session.change_policy(private=is_private)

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
        session = self._session
        session.reset()
        self.learner = Learner(session, file.saved_text, file.path)
        self.planner = EditPlanner(session, file.path)
        self.buffer = Buffer(file.saved_text, self.learner.origins)
        self.composer = Composer(self.buffer, session, self.planner)
        self.viewport = Viewport(self.buffer)
        self.suggester = Suggester(
            session, self.buffer, self._settings, lambda: self.earlier(), self._refine_soon
        )
        self.proofer = Proofer(session, self.buffer, self.suggester)
        self.unspoken = Unspoken(session.model.language.tokenizer, file.saved_text)
        if file.remark:
            self._tell(file.remark)
        if holds_secrets(file.path, file.saved_text):
            self._protect_secrets()
            self._tell(SECRETS_NOTICE)
        self.rescuer = Rescuer(self._rescued_as or file.path, self._tell)
        self._rescued_version = 0

    def _keep_rescue_copy(self) -> None:
        file, buffer, text = self.file, self.buffer, self.unsaved_text()
        path = str(file.path.absolute()) if file.path else None
        cursor = buffer.cursor if text is buffer.text else len(text)
        rescue = Rescue(text, cursor, path, file.encoding, file.has_bom, file.digest)
        self.rescuer.keep(None if self.is_private or text == file.saved_text else rescue)
        self._rescued_version = buffer.version
