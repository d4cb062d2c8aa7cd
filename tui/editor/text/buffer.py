"""The document as one string with its own line ends, a caret, and an unlimited undo history."""

from dataclasses import dataclass, field
from typing import NamedTuple

from core.learning.typed_text import FOREIGN, TYPED
from models.text.tokens import LINE_END


class Caret(NamedTuple):
    cursor: int
    anchor: int  # the other end of the selection
    space_owed: bool = False  # an automatic space, which is written only once something follows


class Change(NamedTuple):
    start: int
    length: int  # of what it removes
    inserted: str
    origins: bytes  # of each character inserted


@dataclass
class Step:
    """What one undo takes back."""

    before: Caret
    after: Caret
    keys_saved: int = 0
    changes: list[Change] = field(default_factory=list)  # that reverse it, last first


class Buffer:
    def __init__(self, text: str = "") -> None:
        self.text = text
        self.caret = Caret(0, 0)
        self.origins = bytearray(FOREIGN * len(text))  # a mark a character, for learning
        self.version = 0
        self.last_inserted = ""
        self.words = sum(len(line.split()) for line in LINE_END.split(text))
        self.keys_saved = 0
        first_end = LINE_END.search(text)
        self.newline = first_end.group() if first_end else "\n"
        self._done: list[Step] = []
        self._undone: list[Step] = []
        self._counted = (0, 0)  # an offset and the line ends before it, to count on from

    @property
    def cursor(self) -> int:
        return self.caret.cursor

    @property
    def selection(self) -> tuple[int, int]:
        cursor, anchor, _ = self.caret
        return min(cursor, anchor), max(cursor, anchor)

    @property
    def selected_text(self) -> str:
        return self.text[slice(*self.selection)]

    def move(self, offset: int, *, select: bool = False) -> None:
        offset = max(0, min(offset, len(self.text)))
        if offset and self.text[offset - 1 : offset + 1] == "\r\n":
            offset -= 1
        self.caret = Caret(offset, self.caret.anchor if select else offset)

    def select(self, start: int, end: int) -> None:
        self.move(start)
        self.move(end, select=True)

    def replace(
        self,
        start: int,
        end: int,
        text: str,
        *,
        joins: bool = False,
        typed: bool = False,
        cursor: int | None = None,
        space_owed: bool = False,
        keys_saved: int = 0,
    ) -> None:
        """Make an edit: a new undo step, unless it `joins` the last."""
        change = Change(start, end - start, text, (TYPED if typed else FOREIGN) * len(text))
        if not (joins and self._done):
            self._done.append(Step(self.caret, self.caret))
        self._undone.clear()
        reverse = self._apply(change)
        self.move(start + len(text) if cursor is None else cursor)
        step = self._done[-1]
        step.after = self.caret = self.caret._replace(space_owed=space_owed)
        step.changes.append(reverse)
        step.keys_saved += keys_saved
        self.keys_saved += keys_saved

    def undo(self) -> None:
        if self._done:
            step = self._done.pop()
            step.changes = [self._apply(change) for change in reversed(step.changes)]
            self.caret = step.before
            self.keys_saved -= step.keys_saved
            self._undone.append(step)

    def redo(self) -> None:
        if self._undone:
            step = self._undone.pop()
            step.changes = [self._apply(change) for change in reversed(step.changes)]
            self.caret = step.after
            self.keys_saved += step.keys_saved
            self._done.append(step)

    def line_number(self, offset: int) -> int:
        """Counted from the last offset asked about, so that a key's cost ignores the length."""
        known, ends = self._counted
        low, high = sorted((known, offset))
        count = self.text.count
        between = count("\n", low, high) + count("\r", low, high)
        between -= count("\r\n", max(low - 1, 0), high)
        self._counted = (offset, ends + between if offset >= known else ends - between)
        return self._counted[1] + 1

    def _apply(self, change: Change) -> Change:
        """Make a change, and return the one that reverses it."""
        start, length, inserted, origins = change
        end = start + length
        removed = self.text[start:end]
        reverse = Change(start, len(inserted), removed, bytes(self.origins[start:end]))
        self.origins[start:end] = origins
        self.line_number(start)  # what lies after `start` is about to move
        left, right = self.text[max(start - 1, 0) : start], self.text[end : end + 1]
        self.words += len((left + inserted + right).split()) - len((left + removed + right).split())
        self.text = "".join((self.text[:start], inserted, self.text[end:]))
        self.last_inserted = inserted
        self.version += 1
        return reverse
