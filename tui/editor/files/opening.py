"""Starting on another document, and offering back text that was never saved."""

from __future__ import annotations

import time
from pathlib import Path
from typing import TYPE_CHECKING

from models.errors import ForewordError
from tui.editor.dialog import Choice, Dialog, Prompt
from tui.editor.files import claims
from tui.editor.files.recovery import Rescue, read_rescue
from tui.editor.files.saving import leave_document, typed_path
from tui.editor.files.text_file import open_file

if TYPE_CHECKING:
    from tui.editor.editor import Editor


def new_document(editor: Editor) -> None:
    leave_document(editor, lambda: editor.load(open_file(None)))


def open_document(editor: Editor) -> None:
    def ask() -> None:
        editor.dialog = Prompt("Open", lambda name: editor.load(open_file(typed_path(name))))

    leave_document(editor, ask)


def offer_recovery(editor: Editor) -> None:
    live, orphans = claims.survey(editor.file.path)
    if editor.file.path and live > 1:
        editor.message = f"{editor.file.name} is also open in another Foreword"
    for orphan in orphans:
        try:
            rescue = read_rescue(orphan)
        except ForewordError as error:
            editor.message = str(error)
            continue
        if rescue.text != editor.file.saved_text:
            editor.dialog = _offer(editor, orphan, rescue)
            return
        orphan.unlink(missing_ok=True)


def _offer(editor: Editor, orphan: Path, rescue: Rescue) -> Dialog:
    file = editor.file

    def restore() -> None:
        editor.buffer.replace(0, len(editor.buffer.text), rescue.text, cursor=rescue.cursor)
        # With the old digest, a save asks first if the file has changed in the meantime.
        file.encoding, file.has_bom, file.digest = rescue.encoding, rescue.has_bom, rescue.digest
        editor.keep_rescue_copy()
        if editor.rescuer.flush():
            orphan.unlink(missing_ok=True)

    def discard() -> None:
        orphan.unlink(missing_ok=True)
        offer_recovery(editor)

    when = time.strftime("%d %b %Y, %H:%M", time.localtime(orphan.stat().st_mtime))
    excerpt = " ".join(rescue.text[max(rescue.cursor - 60, 0) : rescue.cursor].split())
    body = [f"{file.name} was left unsaved on {when}, at: …{excerpt}", "Esc keeps it for later."]
    # No letter discards: the writer may have started typing without looking up.
    choices = [Choice("enter", "Restore", restore), Choice("delete", "Discard", discard)]
    return Dialog("Unsaved text was found", body, choices)
