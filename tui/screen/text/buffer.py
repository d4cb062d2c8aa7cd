"""The document as one string with its own line ends, a caret, and an unlimited undo history."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from core.editing.place import Edit, PendingSpace, Place, changed_span
from core.learning.origins import FOREIGN
from models.text.line_ends import LINE_END, line_start, split_lines
from tui.screen.text import limits, wrapping

_LINE = re.compile(r"[^\n]*\n|[^\n]+")


class Caret(NamedTuple):
    """The cursor, the selection, and the automatic space that may follow the cursor."""

    cursor: int
    anchor: int  # the other end of the selection
    space_owed: bool = False  # an automatic space, which is written only once something follows
    pending: PendingSpace | None = None


class Revision(NamedTuple):
    """A buffer at one moment. Two differ if there has been an edit or a move between them."""

    version: int
    caret: Caret


class Splice(NamedTuple):
    """One span of the text, replaced."""

    start: int
    length: int  # of what it removes
    inserted: str
    origins: bytes  # of each character inserted


@dataclass
class UndoStep:
    """What one undo takes back."""

    before: Caret
    after: Caret
    keys_saved: int = 0
    changes: list[Splice] = field(default_factory=list)  # that reverse it, last first


class Buffer:
    """A text that is being edited, with its caret and its undo history."""

    def __init__(self, text: str = "", origins: bytearray | None = None) -> None:
        self.text = text
        self.caret = Caret(0, 0)
        # Where each character came from, which decides what is learnt.
        self.origins = bytearray(FOREIGN * len(text)) if origins is None else origins
        self.version = 0
        self.last_inserted = ""
        self.words = sum(len(line.split()) for line in LINE_END.split(text))
        self.keys_saved = 0
        first_end = LINE_END.search(text)
        self.newline = first_end.group() if first_end else "\n"
        self._done: list[UndoStep] = []
        self._undone: list[UndoStep] = []
        self._counted = (0, 0)  # an offset and the line ends before it, to count on from

    @property
    def cursor(self) -> int:
        return self.caret.cursor

    @property
    def revision(self) -> Revision:
        return Revision(self.version, self.caret)

    @property
    def place(self) -> Place:
        return Place(self.text, self.caret.cursor, self.caret.space_owed, self.caret.pending)

    @property
    def selection(self) -> tuple[int, int]:
        cursor, anchor = self.caret.cursor, self.caret.anchor
        return min(cursor, anchor), max(cursor, anchor)

    @property
    def selected_text(self) -> str:
        return self.text[slice(*self.selection)]

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def move(self, offset: int, *, select: bool = False) -> None:
        """Put the cursor at an offset, or with `select`, extend the selection to it."""
        offset = max(0, min(offset, len(self.text)))
        if offset and self.text[offset - 1 : offset + 1] == "\r\n":
            offset -= 1
        self.caret = Caret(offset, self.caret.anchor if select else offset)

    def select(self, start: int, end: int) -> None:
        """Select a span, with the cursor at its end."""
        self.move(start)
        self.move(end, select=True)

    def replace(
        self, start: int, end: int, text: str, *, joins: bool = False, origins: bytes | None = None
    ) -> None:
        """Put a text in place of a span, with the cursor after it."""
        self.apply(Edit(start, end, text, start + len(text)), origins, joins=joins)

    def apply(
        self, edit: Edit, origins: bytes | None, *, joins: bool = False, keys_saved: int = 0
    ) -> None:
        """Make an edit: a new undo step, unless it `joins` the last."""
        self._check_limits(edit.start, edit.end, edit.text)
        if origins is None or len(origins) != len(edit.text):
            origins = FOREIGN * len(edit.text)
        self._edit(edit, origins, joins, keys_saved)

    def become(self, text: str, cursor: int) -> None:
        """Change to another version of the whole text. What is the same keeps its origins."""
        old, origins = self.text, bytes(self.origins)
        start, end = changed_span(old, text)
        lines = {line.group(): origins[slice(*line.span())] for line in _LINE.finditer(old)}
        marks = b"".join(lines.get(line, FOREIGN * len(line)) for line in _LINE.findall(text))
        edit = Edit(start, len(old) - len(text) + end, text[start:end], cursor)
        self._edit(edit, marks[start:end], joins=False, keys_saved=0)

    def _check_limits(self, start: int, end: int, text: str) -> None:
        whole, name = self.text, "Not changed"
        if len(text) > end - start:
            limits.check_size(len(whole) - (end - start) + len(text), name)
        # Only the lines that it touches; and a line that is too long already may be cut down.
        if len(whole) + len(text) > limits.LONGEST_LINE:
            first, last = line_start(whole, start), wrapping.line_end(whole, end)
            longest = max(map(len, split_lines(whole[first:start] + text + whole[end:last])))
            if longest > max(map(len, split_lines(whole[first:last]))):
                limits.check_line(longest, name)

    def _edit(self, edit: Edit, origins: bytes, joins: bool, keys_saved: int) -> None:
        if not (joins and self._done):
            self._done.append(UndoStep(self.caret, self.caret))
        self._undone.clear()
        reverse = self._change(Splice(edit.start, edit.end - edit.start, edit.text, origins))
        self.move(edit.cursor)
        step = self._done[-1]
        self.caret = self.caret._replace(space_owed=edit.space_owed, pending=edit.pending)
        step.after = self.caret
        step.changes.append(reverse)
        step.keys_saved += keys_saved
        self.keys_saved += keys_saved

    def undo(self) -> None:
        """Take back the last step, if there is one."""
        if self._done:
            step = self._done.pop()
            step.changes = [self._change(change) for change in reversed(step.changes)]
            self.caret = step.before
            self.keys_saved -= step.keys_saved
            self._undone.append(step)

    def redo(self) -> None:
        """Make the last undone step again, if there is one."""
        if self._undone:
            step = self._undone.pop()
            step.changes = [self._change(change) for change in reversed(step.changes)]
            self.caret = step.after
            self.keys_saved += step.keys_saved
            self._done.append(step)

    def line_number(self, offset: int) -> int:
        """The line that holds an offset, from 1.

        It is counted from the last offset asked about, so that a key's cost ignores the length.
        """
        known, ends = self._counted
        low, high = sorted((known, offset))
        count = self.text.count
        between = count("\n", low, high) + count("\r", low, high)
        between -= count("\r\n", max(low - 1, 0), high)
        self._counted = (offset, ends + between if offset >= known else ends - between)
        return self._counted[1] + 1

    def _change(self, change: Splice) -> Splice:
        """Make a change, and return the one that reverses it."""
        start, inserted = change.start, change.inserted
        end = start + change.length
        removed = self.text[start:end]
        reverse = Splice(start, len(inserted), removed, bytes(self.origins[start:end]))
        self.origins[start:end] = change.origins
        self.line_number(start)  # what lies after `start` is about to move
        left, right = self.text[max(start - 1, 0) : start], self.text[end : end + 1]
        self.words += len((left + inserted + right).split()) - len((left + removed + right).split())
        self.text = "".join((self.text[:start], inserted, self.text[end:]))
        self.last_inserted = inserted
        self.version += 1
        return reverse
