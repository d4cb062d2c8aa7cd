"""Where the user is writing, and a change to the text there."""

from bisect import bisect_left
from typing import NamedTuple


class PendingSpace(NamedTuple):
    """The keys since a word was taken. The spaces among them may still move."""

    start: int  # the end of that word
    typed: str = ""


class Place(NamedTuple):
    """A text, its cursor, and the state of the automatic space there."""

    text: str
    cursor: int
    space_owed: bool = False  # an automatic space, which is written only once something follows
    pending: PendingSpace | None = None


class Edit(NamedTuple):
    """A span to replace, and the cursor and automatic space that there are afterwards."""

    start: int
    end: int
    text: str  # in place of that span
    cursor: int
    space_owed: bool = False
    pending: PendingSpace | None = None

    def applied(self, text: str) -> Place:
        """The place that this edit makes of a text."""
        changed = text[: self.start] + self.text + text[self.end :]
        return Place(changed, self.cursor, self.space_owed, self.pending)


def insertion(cursor: int, text: str) -> Edit:
    """The edit that writes a text at the cursor, and moves past it."""
    return Edit(cursor, cursor, text, cursor + len(text))


def same_start(old: str, new: str) -> int:
    """How many characters two texts start with in common."""
    lengths = range(1, len(old) + 1)
    return bisect_left(lengths, True, key=lambda length: not new.startswith(old[:length]))


def changed_span(old: str, new: str) -> tuple[int, int]:
    """The part of `new` that holds all its differences from `old`."""
    start = same_start(old, new)
    return start, len(new) - same_start(old[start:][::-1], new[start:][::-1])
