"""Open, save and quit, with the questions that each may have to ask."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from tui.editor.dialog import Choice, Dialog, Prompt
from tui.editor.files.text_file import open_file

if TYPE_CHECKING:
    from tui.editor.editor import Editor

Then = Callable[[], object]


def save(editor: Editor, then: Then = lambda: None) -> None:
    def write(path: Path) -> None:
        editor.file.save(editor.buffer.text, path)
        editor.message = f"Saved {path}"
        then()

    if editor.file.path:
        write(editor.file.path)
    else:
        editor.dialog = Prompt("Save as", lambda name: write(Path(name)))


def open_another(editor: Editor) -> None:
    def ask() -> None:
        editor.dialog = Prompt("Open", lambda name: editor.load(open_file(Path(name))))

    leave_document(editor, ask)


def leave_document(editor: Editor, then: Then) -> None:
    if not editor.modified:
        then()
        return
    choices = [Choice("s", "Save", lambda: save(editor, then)), Choice("d", "Discard", then)]
    editor.dialog = Dialog(f"{editor.file.name} has unsaved changes", choices=choices)
