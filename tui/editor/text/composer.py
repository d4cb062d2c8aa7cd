"""How keys and accepted words change the text: spaces, punctuation and undo steps."""

from core.learning.origins import FOREIGN
from core.suggestion import Suggestion
from models.text.tokens import LINE_END, LIST_MARK
from tui.editor.text import motions, wrapping
from tui.editor.text.buffer import Buffer, Caret

CLOSERS = ".,;:!?…)]}”%"  # stand against the word before them, and pass its space on
JOINERS = "'’-/@_"  # stand against the words on both sides
SPACED_AFTER = ".,;:!?…)]}”"
PAIRED = '"*`'  # close if the line has one open, and otherwise open


class Composer:
    def __init__(self, buffer: Buffer, automatic_space: bool = True) -> None:
        self.buffer = buffer
        self.automatic_space = automatic_space
        self.is_private = False  # what is typed now is never to be learnt
        self._last: tuple[str, int, Caret] | None = None

    def type(self, character: str) -> None:
        buffer = self.buffer
        start, end = buffer.selection
        text, owed = character, False
        if buffer.caret.space_owed:
            if character == " " and buffer.text[end : end + 1] == " ":
                buffer.move(end + 1)
                return
            owed = self._closes(character)
            if not (owed or character.isspace() or character in JOINERS):
                text = " " + character
        starts_word = not character.isspace() and (
            text != character or buffer.text[start - 1 : start].isspace()
        )
        joins = self._follows("type") and not starts_word
        # The accept was credited with a space, which a space by hand or a joiner makes void.
        wasted = buffer.caret.space_owed and text == character and not owed
        buffer.replace(
            start,
            end,
            text,
            joins=joins,
            typed=not self.is_private,
            space_owed=owed,
            keys_saved=-wasted,
        )
        self._did("type")

    def insert(self, text: str, origins: bytes | None = None) -> None:
        """Paste, or break the line, with this document's own line ends."""
        buffer = self.buffer
        text = LINE_END.sub(buffer.newline, text)
        if buffer.caret.space_owed and text and not (text[0].isspace() or text[0] in CLOSERS):
            text, origins = " " + text, origins and FOREIGN + origins
        if text or buffer.selected_text:
            buffer.replace(*buffer.selection, text, origins=origins)

    def lead_in(self, replaces: int) -> str:
        """The space that a word accepted here needs before it, if any."""
        buffer = self.buffer
        last = buffer.text[buffer.cursor - 1 : buffer.cursor]
        if replaces or not last:
            return ""
        closed = last in SPACED_AFTER or (last == '"' and not self._closes(last))
        return " " if buffer.caret.space_owed or (closed and self.automatic_space) else ""

    def accept(self, suggestion: Suggestion) -> None:
        buffer = self.buffer
        start, end = buffer.cursor - suggestion.replaces, buffer.cursor
        text = self.lead_in(suggestion.replaces) + LINE_END.sub(buffer.newline, suggestion.text)
        gap = " " if buffer.text[end : end + 1].isalnum() else ""
        added = len(suggestion.text) - suggestion.replaces + self.automatic_space
        buffer.replace(
            start,
            end,
            text + gap,
            cursor=start + len(text),
            typed=not (self.is_private or suggestion.is_expansion),
            space_owed=self.automatic_space,
            keys_saved=max(added - 1, 0),
        )
        self._did("accept")

    def backspace(self) -> None:
        buffer = self.buffer
        if self._follows("accept"):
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

    def _closes(self, character: str) -> bool:
        if character not in PAIRED:
            return character in CLOSERS
        text, cursor = self.buffer.text, self.buffer.cursor
        start = wrapping.line_start(text, cursor)
        bullet = LIST_MARK.match(text, start, cursor)
        line = text[bullet.end() if bullet else start : cursor]
        if character == "*" and line.endswith("*"):
            return line.count("*") % 2 == 1  # the second star of a closing pair
        return line.replace("**", "*").count(character) % 2 == 1

    def _did(self, kind: str) -> None:
        self._last = (kind, self.buffer.version, self.buffer.caret)

    def _follows(self, kind: str) -> bool:
        """Whether the last thing done was of this kind, with no move or other edit since."""
        return self._last == (kind, self.buffer.version, self.buffer.caret)
