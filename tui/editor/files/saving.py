"""Saving, with the questions that it may have to ask first."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from models.errors import ForewordError
from tui.editor.dialog import Choice, Dialog, Prompt
from tui.editor.files import claims

if TYPE_CHECKING:
    from tui.editor.editor import Editor

Then = Callable[[], object]


def typed_path(name: str) -> Path:
    if not name.strip():
        raise ForewordError("No name was given")
    return Path(os.path.expanduser(name.strip()))  # noqa: PTH111 (pathlib fails on "~nobody")


def save(editor: Editor, then: Then = lambda: None) -> None:
    if editor.file.path:
        _save_to(editor, editor.file.path, then)
    else:
        save_as(editor, then)


def save_as(editor: Editor, then: Then = lambda: None, problem: str = "") -> None:
    editor.dialog = Prompt(
        "Save as",
        lambda name: _save_to(editor, typed_path(name), then),
        str(editor.file.path or ""),
        [problem] if problem else [],
    )


def leave_document(editor: Editor, then: Then) -> None:
    if not editor.modified:
        then()
        return
    choices = [Choice("s", "Save", lambda: save(editor, then)), Choice("d", "Discard", then)]
    editor.dialog = Dialog(f"{editor.file.name} has unsaved changes", choices=choices)


def _save_to(editor: Editor, path: Path, then: Then, *, overwrite: bool = False) -> None:
    file = editor.file

    def as_utf8() -> None:
        file.encoding, file.has_bom = "utf-8", False
        _save_to(editor, path, then)

    if character := file.unencodable(editor.buffer.text):
        problem = f"{file.encoding_label} cannot hold “{character}”. UTF-8 holds every character."
        editor.dialog = Dialog("Not saved", [problem], [Choice("u", "Save as UTF-8", as_utf8)])
        return
    try:
        if not overwrite and (danger := _danger(editor, path)):
            choices = [
                Choice("a", "Save under another name", lambda: save_as(editor, then)),
                Choice("o", "Overwrite", lambda: _save_to(editor, path, then, overwrite=True)),
            ]
            editor.dialog = Dialog("Not saved yet", [f"{path} {danger}."], choices)
            return
        editor.write(path)
    except (ForewordError, OSError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        save_as(editor, then, f"{path} was not saved. {reason}. Try another name.")
        return
    then()


def _danger(editor: Editor, path: Path) -> str:
    """Why writing here might destroy someone's work, if it might."""
    is_own = editor.file.is_at(path)
    if is_own and editor.file.changed_on_disk():
        return "has changed on disk since it was opened"
    if claims.survey(path)[0] > (is_own and editor.rescuer.is_claimed):
        return "is open in another Foreword"
    return "already exists" if not is_own and path.is_file() else ""
