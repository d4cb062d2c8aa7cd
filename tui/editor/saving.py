"""Saving, with the questions that it may have to ask first."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from models.errors import ForewordError
from tui.screen.dialog import Choice, Dialog, Prompt
from tui.screen.files import claims
from tui.screen.notices import Notices
from tui.screen.open_document import OpenDocument

Then = Callable[[], object]


def typed_path(name: str) -> Path:
    if not name.strip():
        raise ForewordError("No name was given")
    return Path(os.path.expanduser(name.strip()))  # noqa: PTH111 (pathlib fails on "~nobody")


class Saver:
    def __init__(self, document: OpenDocument, notices: Notices) -> None:
        self._document, self._ask = document, notices.ask

    def save(self, then: Then = lambda: None) -> None:
        if self._document.file.path:
            self._save_to(self._document.file.path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Then = lambda: None, problem: str = "") -> None:
        def answer(name: str) -> None:
            self._save_to(typed_path(name), then)

        self._ask(
            Prompt(
                "Save as", answer, str(self._document.file.path or ""), [problem] * bool(problem)
            )
        )

    def leave(self, then: Then) -> None:
        """Go on once the document is saved or discarded."""
        if not self._document.modified:
            then()
            return
        choices = [Choice("s", "Save", partial(self.save, then)), Choice("d", "Discard", then)]
        self._ask(Dialog(f"{self._document.file.name} has unsaved changes", choices=choices))

    def _save_to(self, path: Path, then: Then, *, overwrite: bool = False) -> None:
        file = self._document.file

        def as_utf8() -> None:
            file.encoding, file.has_bom = "utf-8", False
            self._save_to(path, then)

        if character := file.unencodable(self._document.buffer.text):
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
            self._document.write(path)
        except (ForewordError, OSError) as error:
            reason = error.strerror if isinstance(error, OSError) else error
            self.save_as(then, f"{path} was not saved. {reason}. Try another name.")
            return
        then()

    def _danger(self, path: Path) -> str:
        """Why writing here might destroy someone's work, if it might."""
        is_own = self._document.file.is_at(path)
        if is_own and self._document.file.changed_on_disk():
            return "has changed on disk since it was opened"
        if claims.survey(path)[0] > (is_own and self._document.rescuer.is_claimed):
            return "is open in another Foreword"
        return "already exists" if not is_own and path.is_file() else ""
