"""Carrying out the session's edits on a buffer: undo steps, origins and the keys saved."""

from dataclasses import replace

from core import spacing
from core.learning.origins import FOREIGN
from core.session import Session
from core.suggestion import Suggestion
from models.text.tokens import LINE_END
from tui.editor.text import motions
from tui.editor.text.buffer import Buffer, Caret


class Composer:
    """Without a session, as in a prompt, it only types and deletes."""

    def __init__(self, buffer: Buffer, session: Session | None = None) -> None:
        self.buffer, self._session = buffer, session
        self._last: tuple[str, int, Caret] | None = None

    def type(self, character: str) -> None:
        buffer, place = self.buffer, self.buffer.place
        edit = (self._session.type if self._session else spacing.typing)(place, character)
        if not edit.text:
            buffer.move(edit.cursor)
            return
        start, end = buffer.selection if buffer.selected_text else (edit.start, edit.end)
        starts_word = not character.isspace() and (
            edit.text != character or buffer.text[start - 1 : start].isspace()
        )
        # A taken word was credited with a space, which a space by hand or a joiner makes void.
        wasted = place.space_owed and edit.text == character and not edit.space_owed
        buffer.replace(
            start,
            end,
            edit.text,
            joins=self._follows("type") and not starts_word,
            typed=self._is_learning(),
            space_owed=edit.space_owed,
            keys_saved=-wasted,
        )
        self._did("type")

    def insert(self, text: str, origins: bytes | None = None) -> None:
        """Paste, or break the line, with this document's own line ends."""
        buffer = self.buffer
        text = LINE_END.sub(buffer.newline, text.replace("\0", ""))
        spaced = spacing.inserting(buffer.place, text).text
        if spaced or buffer.selected_text:
            origins = origins and FOREIGN * (len(spaced) - len(text)) + origins
            buffer.replace(*buffer.selection, spaced, origins=origins)

    def take(self, suggestion: Suggestion) -> None:
        assert self._session
        buffer = self.buffer
        written = replace(suggestion, text=LINE_END.sub(buffer.newline, suggestion.text))
        edit = self._session.take(buffer.place, written)
        added = len(suggestion.text) - suggestion.replaces + edit.space_owed
        buffer.replace(
            edit.start,
            edit.end,
            edit.text,
            cursor=edit.cursor,
            typed=self._is_learning() and not suggestion.is_expansion,
            space_owed=edit.space_owed,
            keys_saved=max(added - 1, 0),
        )
        self._did("take")

    def backspace(self) -> None:
        buffer = self.buffer
        if self._follows("take"):
            buffer.undo()
        elif buffer.caret.space_owed:
            buffer.move(buffer.cursor)
        else:
            self._delete(motions.left(buffer.text, buffer.cursor), "backspace")

    def delete(self) -> None:
        self._delete(motions.right(self.buffer.text, self.buffer.cursor), "delete")

    def delete_word(self) -> None:
        self._last = None
        self._delete(motions.word_left(self.buffer.text, self.buffer.cursor), "word")

    def _delete(self, target: int, kind: str) -> None:
        buffer = self.buffer
        start, end = buffer.selection if buffer.selected_text else sorted((buffer.cursor, target))
        if start != end:
            joins = self._follows(kind) and not buffer.text[start:end].isspace()
            buffer.replace(start, end, "", joins=joins)
            self._did(kind)

    def _is_learning(self) -> bool:
        return bool(self._session and not self._session.policy.private)

    def _did(self, kind: str) -> None:
        self._last = (kind, self.buffer.version, self.buffer.caret)

    def _follows(self, kind: str) -> bool:
        """Whether the last thing done was of this kind, with no move or other edit since."""
        return self._last == (kind, self.buffer.version, self.buffer.caret)
