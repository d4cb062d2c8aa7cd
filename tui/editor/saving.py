"""Saving, with the questions that it may have to ask first."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from models.errors import ForewordError
from tui.editor.desk import Desk
from tui.editor.dialog import Choice, Dialog, Prompt
from tui.editor.files import claims
from tui.editor.prompter import Prompter

Then = Callable[[], object]


def typed_path(name: str) -> Path:
    if not name.strip():
        raise ForewordError("No name was given")
    return Path(os.path.expanduser(name.strip()))  # noqa: PTH111 (pathlib fails on "~nobody")


class Saver:
    def __init__(self, desk: Desk, prompter: Prompter) -> None:
        self._desk, self._ask = desk, prompter.ask

    def save(self, then: Then = lambda: None) -> None:
        if self._desk.file.path:
            self._save_to(self._desk.file.path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Then = lambda: None, problem: str = "") -> None:
        def answer(name: str) -> None:
            self._save_to(typed_path(name), then)

        self._ask(
            Prompt("Save as", answer, str(self._desk.file.path or ""), [problem] * bool(problem))
        )

    def leave(self, then: Then) -> None:
        """Go on once the document is saved or discarded."""
        if not self._desk.modified:
            then()
            return
        choices = [Choice("s", "Save", partial(self.save, then)), Choice("d", "Discard", then)]
        self._ask(Dialog(f"{self._desk.file.name} has unsaved changes", choices=choices))

    def _save_to(self, path: Path, then: Then, *, overwrite: bool = False) -> None:
        file = self._desk.file

        def as_utf8() -> None:
            file.encoding, file.has_bom = "utf-8", False
            self._save_to(path, then)

        if character := file.unencodable(self._desk.buffer.text):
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
            self._desk.write(path)
        except (ForewordError, OSError) as error:
            reason = error.strerror if isinstance(error, OSError) else error
            self.save_as(then, f"{path} was not saved. {reason}. Try another name.")
            return
        then()

    def _danger(self, path: Path) -> str:
        """Why writing here might destroy someone's work, if it might."""
        is_own = self._desk.file.is_at(path)
        if is_own and self._desk.file.changed_on_disk():
            return "has changed on disk since it was opened"
        if claims.survey(path)[0] > (is_own and self._desk.rescuer.is_claimed):
            return "is open in another Foreword"
        return "already exists" if not is_own and path.is_file() else ""
