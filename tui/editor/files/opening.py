"""Starting on another document, and offering back text that was never saved."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from models.errors import ForewordError
from tui.editor.dialog import Choice, Dialog, Prompt
from tui.editor.files import claims
from tui.editor.files.recovery import Orphan, find_orphans
from tui.editor.files.saving import leave_document, typed_path
from tui.editor.files.text_file import TextFile, open_file

if TYPE_CHECKING:
    from tui.editor.editor import Editor


def new_document(editor: Editor) -> None:
    leave_document(editor, lambda: editor.load(open_file(None)))


def open_document(editor: Editor) -> None:
    def ask() -> None:
        editor.dialog = Prompt("Open", lambda name: editor.load(open_file(typed_path(name))))

    leave_document(editor, ask)


def offer_recovery(editor: Editor) -> None:
    live, files = claims.survey(editor.file.path)
    if editor.file.path and live > 1:
        editor.message = f"{editor.file.name} is also open in another Foreword"
    elif set(claims.abandoned()) - set(files) and not editor.message:
        editor.message = "Text was left unsaved in another document: Esc 8 lists it"
    orphans, problems = find_orphans(files)
    editor.message = next(iter(problems), editor.message)
    for orphan in orphans:
        if orphan.rescue.text != editor.file.saved_text:
            editor.dialog = _offer(editor, orphan)
            return
        orphan.file.unlink(missing_ok=True)


def choose_rescue(editor: Editor) -> None:
    orphans, problems = find_orphans()
    if not orphans:
        raise ForewordError(next(iter(problems), "No text was left unsaved"))
    choices = [
        Choice(
            str(number) * (number < 10),
            f"{Path(each.name).name}, {each.when}: {each.excerpt}",
            partial(leave_document, editor, partial(open_rescue, editor, each)),
        )
        for number, each in enumerate(orphans, 1)
    ]
    editor.dialog = Dialog("Restore unsaved text", problems, choices, is_list=True)


def open_rescue(editor: Editor, orphan: Orphan) -> None:
    """Go to a rescue's own document, as far as that can still be opened, and restore it there."""
    path = orphan.rescue.path
    try:
        file = open_file(Path(path) if path and Path(path).is_absolute() else None)
    except (ForewordError, OSError):
        file = TextFile()
    editor.load(file)
    editor.dialog, editor.message = None, ""
    _restore(editor, orphan)


def _restore(editor: Editor, orphan: Orphan) -> None:
    file, rescue = editor.file, orphan.rescue
    editor.buffer.become(rescue.text, rescue.cursor)
    # With the old digest, a save asks first if the file has changed in the meantime.
    file.encoding, file.has_bom, file.digest = rescue.encoding, rescue.has_bom, rescue.digest
    if editor.rescue_now():
        orphan.file.unlink(missing_ok=True)


def _offer(editor: Editor, orphan: Orphan) -> Dialog:
    def discard() -> None:
        orphan.file.unlink(missing_ok=True)
        offer_recovery(editor)

    found = f"{editor.file.name} was left unsaved on {orphan.when}, at: {orphan.excerpt}"
    # No letter discards: the writer may have started typing without looking up.
    choices = [
        Choice("enter", "Restore", partial(_restore, editor, orphan)),
        Choice("delete", "Discard", discard),
    ]
    return Dialog("Unsaved text was found", [found, "Esc keeps it for later."], choices)
