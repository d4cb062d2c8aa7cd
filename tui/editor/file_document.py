"""The editor's document, which is read from a file and saved to one."""

import os
from contextlib import suppress
from pathlib import Path

from core.editing.hard_wrapping import is_commit_message, is_mail_draft
from core.noticer import Writing
from core.secrets.files import holds_secrets
from core.speech.unspoken import Unspoken
from core.user.recent_files import cursor_in, note_file
from core.user.state import load_state, remember
from tui.screen.files.text_file import TextFile
from tui.screen.open_document import OpenDocument

SECRETS_NOTICE = "This file holds secrets: nothing is learnt, and no rescue copy is kept"


class FileDocument(OpenDocument):
    """An open document that can be saved. It is private while its file holds secrets."""

    @property
    def modified(self) -> bool:
        return self.buffer.text != self.file.saved_text

    def write(self, path: Path) -> Writing:
        """Save, with no questions asked, and return what was saved."""
        text, former_path = self.buffer.text, self.file.path
        is_secret = not self.file.is_at(path) and holds_secrets(path, text)
        if is_secret:
            self.privacy.begin_for_file()
        self.file.save(text, path, self.rescuer.flush, needs_copy=not self.privacy.is_on)
        self.rescuer.discard()
        self._notices.tell(f"Saved. {SECRETS_NOTICE}" if is_secret else f"Saved {path}")
        self.rescuer = self._new_rescuer()
        self.learner.learn_saved(text, path)
        self._remember_language()
        self.note_as_recent()
        return Writing.of_file(text, self.buffer.origins, path, former_path)

    def load(self, file: TextFile) -> None:
        self.note_as_recent()
        super().load(file)

    def note_as_recent(self) -> None:
        """List the file and its cursor, unless it is private or only another program's draft."""
        path = self.file.path
        is_private = self._was_opened_privately or self.privacy.is_on
        if path and os.path.isfile(path) and not (is_private or _is_draft(path)):  # noqa: PTH113
            note_file(path, self.buffer.cursor)

    def abandon(self) -> str:
        """End with no chance to save, and say what became of any unsaved text."""
        is_kept = self.rescuer.close()
        if not self.modified:
            return ""
        if self.privacy.is_on:
            return "your unsaved text was private, so it is not kept"
        if is_kept:
            return "your unsaved text is kept; start again to restore it"
        unsaved = self.rescuer.unsaved_text()
        return f"no rescue copy could be kept. Your unsaved text was:\n{unsaved}"

    def _remember_language(self) -> None:
        workspace = self._session.workspace
        if workspace.has_several_languages and self.buffer.text and not self.privacy.is_on:
            code = self.suggester.offer().language.code
            with suppress(OSError):  # the document is saved, and that is what must be said
                remember(language=code)

    def _start_on(self, file: TextFile) -> None:
        workspace = self._session.workspace
        workspace.detector.start_in(load_state().language)
        self.privacy.end_for_file()
        if file.remark:
            self._notices.tell(file.remark)
        if holds_secrets(file.path, file.saved_text):
            self.privacy.begin_for_file()
            self._notices.tell(SECRETS_NOTICE)
        super()._start_on(file)
        self._was_opened_privately = self.privacy.is_on
        self.buffer.move(cursor_in(file.path) if file.path else 0)
        model = self._session.model
        self.unspoken = Unspoken(model.language.tokenizer, file.saved_text)


def _is_draft(path: Path) -> bool:
    return is_commit_message(path) or is_mail_draft(path)
