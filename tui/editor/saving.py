"""Saving, with the questions that it may have to ask first."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from core.noticer import Writing
from core.session import Session
from models.errors import ForewordError
from tui.editor.file_document import FileDocument
from tui.screen.dialog import Choice, Dialog
from tui.screen.files import claims
from tui.screen.notices import Notices

Then = Callable[[], object]


def typed_path(name: str) -> Path:
    """The path that was typed at a prompt."""
    if not name.strip():
        raise ForewordError("No name was given")
    return Path(os.path.expanduser(name.strip()))  # noqa: PTH111 (pathlib fails on "~nobody")


class Saver:
    """Saves the editor's document. `then` runs once a save has succeeded."""

    def __init__(
        self,
        document: FileDocument,
        notices: Notices,
        session: Session,
        on_saved: Callable[[Writing], object],
    ) -> None:
        self._document = document
        self._on_saved = on_saved
        self._session = session
        self._notices, self._ask = notices, notices.ask

    def save(self, then: Then = lambda: None) -> None:
        """Save under the document's own name, or ask for one."""
        file = self._document.file
        if file.path:
            self._save_to(file.path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Then = lambda: None, problem: str = "") -> None:
        """Ask for a name and save under it. `problem` says why the last name would not do."""
        from tui.editor.file_chooser import FileChooser  # no start needs these
        from tui.editor.naming import proposed_path

        def answer(name: str) -> None:
            self._save_to(typed_path(name), then)

        document, session = self._document, self._session
        redactor = session.workspace.engine(session.model.language.code).redactor
        text = "" if document.privacy.is_on else document.buffer.text  # a name is seen by all
        proposed = str(proposed_path(text, document.file.path, redactor))
        self._ask(FileChooser("Save as", answer, self._notices, proposed, problem))

    def leave(self, then: Then) -> None:
        """Go on once the document is saved or discarded."""
        if not self._document.modified:
            then()
            return
        choices = [Choice("s", "Save", partial(self.save, then)), Choice("d", "Discard", then)]
        file = self._document.file
        self._ask(Dialog(f"{file.name} has unsaved changes", choices=choices))

    def _save_to(self, path: Path, then: Then, *, overwrite: bool = False) -> None:
        file, buffer = self._document.file, self._document.buffer

        def as_utf8() -> None:
            file.use_utf8()
            self._save_to(path, then)

        if character := file.unencodable(buffer.text):
            problem = (
                f"{file.encoding_label} cannot hold “{character}”. UTF-8 holds every character."
            )
            self._ask(Dialog("Not saved", [problem], [Choice("u", "Save as UTF-8", as_utf8)]))
            return
        try:
            if not overwrite and (danger := self._danger(path)):
                choices = [
                    Choice("a", "Save under another name", partial(self.save_as, then)),
                    Choice("o", "Overwrite", partial(self._save_to, path, then, overwrite=True)),
                ]
                self._ask(Dialog("Not saved yet", [f"{path} {danger}."], choices))
                return
            saved = self._document.write(path)
        except (ForewordError, OSError) as error:
            reason = error.strerror if isinstance(error, OSError) else error
            self.save_as(then, f"{path} was not saved. {reason}. Try another name.")
            return
        self._on_saved(saved)
        then()

    def _danger(self, path: Path) -> str:
        """Why writing here might destroy someone's work, if it might."""
        file, rescuer = self._document.file, self._document.rescuer
        is_own = file.is_at(path)
        if is_own and file.changed_on_disk():
            return "has changed on disk since it was opened"
        editors = claims.survey(path).live_editors
        own_claims = 1 if is_own and rescuer.is_claimed else 0
        if editors > own_claims:
            return "is open in another Foreword"
        return "already exists" if not is_own and path.is_file() else ""
