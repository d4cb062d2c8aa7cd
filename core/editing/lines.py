"""Line breaks in Markdown and commit messages: lists that go on, and hard wrapping."""

import re
from pathlib import Path

from core.editing.place import Edit, Place, insertion
from models.text.tokens import LINE_END, line_start

COMMIT_WIDTH = 72
COMMIT_FILES = ("COMMIT_EDITMSG", "MERGE_MSG", "SQUASH_MSG", "TAG_EDITMSG")

# What stands before a line's words: its indent and quote marks, then any bullet or number.
LEAD = re.compile(
    r"(?P<indent>[ \t]*(?:>[ \t]*)*)"
    r"(?P<item>(?:[-*+•]|(?P<number>\d{1,3})[.)])[ \t]+(?P<box>\[[ xX]\][ \t]+)?)?"
)
# A word that would mean something else at the start of a line.
SPECIAL_FIRST = re.compile(r"(?:[-*+•]|\d{1,3}[.)]|=+|-+)(?!\S)|[#>|]|```|~~~")
_TRAILER = re.compile(r"\w+(?:-\w+)+: ")


def is_commit_message(path: Path | None) -> bool:
    return path is not None and path.name in COMMIT_FILES


def lead_of(line: str) -> re.Match[str]:
    lead = LEAD.match(line)
    assert lead
    return lead


def hanging_indent(line: str) -> str:
    """What the rest of this line would start with, on the next."""
    lead = lead_of(line)
    return lead["indent"] + " " * (len(lead["item"] or "") - len(lead["box"] or ""))


def breaking(place: Place, newline: str) -> Edit:
    """Enter. It continues a list, a quotation or an indent, and on an empty item ends it."""
    text, cursor = place.text, place.cursor
    start = line_start(text, cursor)
    end = found.start() if (found := LINE_END.search(text, cursor)) else len(text)
    lead = lead_of(text[start:end])
    if cursor - start < lead.end() or not lead[0]:
        return insertion(cursor, newline)
    if start + lead.end() == end:
        return Edit(start, end, newline, start + len(newline))
    item = re.sub(r"\[[xX]\]", "[ ]", lead["item"] or "")
    if lead["number"]:
        item = item.replace(lead["number"], str(int(lead["number"]) + 1))
    following = text[cursor:end]
    edit = insertion(cursor, newline + lead["indent"] + item)
    return edit._replace(end=end - len(following.lstrip(" ")))


def without_doubled_bullet(place: Place) -> Edit | None:
    """For a space: someone who types the bullet that Enter has just given them wants only one."""
    start = line_start(place.text, place.cursor)
    line = place.text[start : place.cursor]
    lead = lead_of(line)
    if lead["item"] and line[lead.end() :] == lead["item"].split()[0]:
        return Edit(start + lead.end(), place.cursor, "", start + lead.end())
    return None


def wrapping_commit(place: Place, newline: str) -> Edit | None:
    """Break the line once the cursor is past the width; but no subject, comment or trailer."""
    text, cursor = place.text, place.cursor
    start = line_start(text, cursor)
    line = text[start:cursor].rstrip()
    lead = lead_of(line)
    is_code = line.startswith(("    ", "\t")) and not lead["item"]
    if len(line) <= COMMIT_WIDTH or not start or line[0] == "#" or is_code or _TRAILER.match(line):
        return None
    gaps = [
        gap
        for gap in re.finditer(" +", line)
        if gap.start() > lead.end() and not SPECIAL_FIRST.match(line, gap.end())
    ]
    if not gaps:
        return None
    gap = next((each for each in reversed(gaps) if each.start() <= COMMIT_WIDTH), gaps[0])
    written = newline + hanging_indent(line)
    shift, pending = len(written) - len(gap[0]), place.pending
    is_still_pending = pending and pending.start >= start + gap.end()
    pending = (
        pending._replace(start=pending.start + shift) if pending and is_still_pending else None
    )
    first, last = start + gap.start(), start + gap.end()
    return Edit(first, last, written, cursor + shift, place.space_owed and bool(pending), pending)
