"""What the check finds, and keeping it in step with edits until the text is checked again."""

from collections.abc import Iterable
from typing import NamedTuple

from core.editing.place import changed_span
from core.suggestion import Doubt


class Finding(NamedTuple):
    """Some words to mark, by their places among the tokens."""

    place: int
    last: int
    meant: dict[str, float]  # folded and best first, each with the likelihood of its slip


class Change(NamedTuple):
    """A span of a text that has been replaced."""

    start: int
    old_end: int
    new_end: int

    @classmethod
    def between(cls, old: str, new: str, offset: int = 0) -> "Change":
        """The least change that makes one excerpt into another. Both start at `offset`."""
        start, new_end = changed_span(old, new)
        old_end = new_end + len(old) - len(new)
        return cls(offset + start, offset + old_end, offset + new_end)

    def move(self, offset: int) -> int:
        """Where an offset is after the change."""
        if offset <= self.start:
            return offset
        return max(offset + self.new_end - self.old_end, self.start)


def shift_doubts(doubts: Iterable[Doubt], change: Change, text: str) -> list[Doubt]:
    """Where doubtful words are in the `text` that a change made, but for any that it altered."""
    shift = change.new_end - change.old_end
    shifted = []
    for doubt in doubts:
        start, end = doubt.start, doubt.end
        if end <= change.start:
            has_grown = end == change.start and text[end : end + 1].isalnum()
            if not has_grown:
                shifted.append(doubt)
        elif start >= change.old_end:
            moved = start + shift
            has_grown = start == change.old_end and text[moved - 1 : moved].isalnum()
            if not has_grown:
                shifted.append(doubt._replace(start=moved, end=end + shift))
    return shifted
