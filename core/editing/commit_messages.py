"""Git's commit messages, whose body is wrapped as it is typed."""

import re
from pathlib import Path

from core.editing.place import Edit, Place
from models.text.line_ends import line_start
from models.text.markdown.leads import hanging_indent, lead_of, words_start
from models.text.markdown.wrapping import opens_block

COMMIT_WIDTH = 72
COMMIT_FILES = ("COMMIT_EDITMSG", "MERGE_MSG", "SQUASH_MSG", "TAG_EDITMSG")
_TRAILER = re.compile(r"\w+(?:-\w+)+: ")


def is_commit_message(path: Path | None) -> bool:
    """Whether a file is one that Git opens for a message."""
    return path is not None and path.name in COMMIT_FILES


def is_trailer(line: str) -> bool:
    """Whether a line is a field such as "Signed-off-by: ...", which must stay one line."""
    return bool(_TRAILER.match(line))


def wrap_line(place: Place, newline: str) -> Edit | None:
    """Break the line if the cursor is past the width. A subject, comment or trailer is left."""
    start = line_start(place.text, place.cursor)
    line = place.text[start : place.cursor].rstrip()
    is_subject = start == 0
    if len(line) <= COMMIT_WIDTH or is_subject or _stays_whole(line):
        return None
    gap = _gap_to_break(line)
    if gap is None:
        return None
    first, last = start + gap.start(), start + gap.end()
    written = newline + hanging_indent(line)
    shift = len(written) - len(gap[0])
    edit = Edit(first, last, written, place.cursor + shift)
    pending = place.pending
    if pending is None or pending.start < last:
        return edit
    moved = pending._replace(start=pending.start + shift)
    return edit._replace(space_owed=place.space_owed, pending=moved)


def _stays_whole(line: str) -> bool:
    is_comment = line.startswith("#")
    is_code = line.startswith(("    ", "\t")) and not lead_of(line).bullet
    return is_comment or is_code or is_trailer(line)


def _gap_to_break(line: str) -> re.Match[str] | None:
    """The last gap between words that is within the width, or else the first."""
    first_word = words_start(line)
    gaps = [
        gap
        for gap in re.finditer(" +", line)
        if gap.start() > first_word and not opens_block(line, gap.end())
    ]
    if not gaps:
        return None
    return next((gap for gap in reversed(gaps) if gap.start() <= COMMIT_WIDTH), gaps[0])
