"""What programs that have ended left on disk: clearing it away, and forgetting text in it."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from core.learning.mentions import Mentions
from core.secrets.redaction import HIDDEN
from core.speech.chosen_voice import remove_recordings
from core.user import places
from core.user.atomic import remove_leftovers, spare_copy_of, write_private
from models.errors import ForewordError
from tui.screen.files import claims
from tui.screen.files.recovery import Orphan, Rescue, find_orphans
from tui.screen.files.text_file import TextFile, open_file


def clear_leftovers(document: Path | None = None) -> None:
    """Delete the temporary files of killed writes, wherever we know that one may have been."""
    documents = [orphan.rescue.path for orphan in find_orphans().orphans]
    folders = {Path(each).resolve().parent for each in (document, *documents) if each}
    for folder in {*folders, Path(), places.data_folder(), places.settings_file().parent}:
        remove_leftovers(folder)
    remove_recordings()


def spare_copies(file: TextFile) -> list[Orphan]:
    """The whole text that a killed save left beside a file which had no rescue copy."""
    spare = spare_copy_of(file.path) if file.path else None
    if spare is None or not spare.is_file():
        return []
    try:
        copy = open_file(spare)
    except ForewordError:
        copy = open_file(spare, file.encoding)
    rescue = Rescue(copy.saved_text, 0, str(file.path), copy.encoding, copy.has_bom, file.digest)
    return [Orphan(spare, rescue, spare.stat().st_mtime)]


def discard_drafts() -> None:
    """Delete the half-written messages of talk mode."""
    for file in claims.abandoned_drafts():
        file.unlink(missing_ok=True)


def forget_in_unsaved_text(texts: Sequence[Mentions]) -> list[str]:
    """Put a mark in place of some texts in drafts and rescue files, and name those that had any."""
    changed = []
    for orphan in find_orphans([*claims.abandoned(), *claims.abandoned_drafts()]).orphans:
        text = orphan.rescue.text
        for each in texts:
            text = each.replaced(text, HIDDEN)
        if text != orphan.rescue.text:
            rescue = replace(orphan.rescue, text=text, cursor=min(orphan.rescue.cursor, len(text)))
            write_private(orphan.file, rescue.to_bytes(), orphan.file.with_suffix(".draft"))
            changed.append(orphan.name)
    return changed
