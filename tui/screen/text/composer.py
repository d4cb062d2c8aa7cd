"""Carrying out the session's edits on a buffer: undo steps, origins and the keys saved."""

from dataclasses import replace

from core.edit_planner import EditPlanner
from core.editing import spacing
from core.editing.place import Edit, insertion
from core.learning.origins import FOREIGN, PRIVATE, TYPED
from core.phrases.phrase import Phrase
from core.session import Session
from core.suggestion import Suggestion
from models.text.line_ends import LINE_END
from models.text.markdown.wrapping import LAYOUT
from tui.screen.text import motions
from tui.screen.text.buffer import Buffer, Revision

MARKS = frozenset(".,;:!?…")


class Composer:
    """Edits a buffer for each key. Without a session, as in a prompt, it only types and deletes."""

    def __init__(
        self, buffer: Buffer, session: Session | None = None, planner: EditPlanner | None = None
    ) -> None:
        self.buffer = buffer
        self._session = session
        self._planner = planner
        self._last: tuple[str, Revision] | None = None  # the kind of the last edit, and its result
        self._phrase: Phrase | None = None  # the last that was taken

    def type(self, character: str) -> None:
        """Type a character, in place of any selection. A mark replaces a phrase's own."""
        if self._phrase and self._phrase.mark and character in MARKS and self._follows("phrase"):
            self.backspace()
        buffer, place = self.buffer, self.buffer.place
        if buffer.selected_text or not self._planner:
            start, end = buffer.selection
            edit = insertion(start, character)._replace(end=end)
        else:
            edit = self._planner.type(place, character)
        if not edit.text and edit.start == edit.end:
            buffer.move(edit.cursor)
            return
        starts_word = not character.isspace() and (
            edit.text != character or buffer.text[edit.start - 1 : edit.start].isspace()
        )
        # A taken word was credited with a space, which a space by hand or a joiner makes void.
        added = _with_space(edit.cursor, edit.space_owed)
        added -= _with_space(place.cursor, place.space_owed)
        buffer.apply(
            edit,
            self._own(edit.text),
            joins=self._follows("type") and not starts_word,
            keys_saved=added - 1 if place.pending else 0,
        )
        self._wrap()
        self._did("type")
        if self._planner and (capital := self._planner.capitalize(buffer.place)):
            buffer.apply(capital, bytes(buffer.origins[capital.start : capital.end]))
            self._did("offer")

    def break_line(self) -> None:
        """Begin a new line, and carry on a list or an indent."""
        buffer = self.buffer
        if buffer.selected_text or not self._planner:
            self.insert("\n")
            return
        edit = self._planner.break_line(buffer.place, buffer.newline)
        # The break and what it carries on are two steps, so that Backspace drops only the second.
        buffer.replace(edit.start, edit.end, buffer.newline)
        if lead := edit.text.removeprefix(buffer.newline):
            buffer.replace(buffer.cursor, buffer.cursor, lead)
            self._did("offer")

    def reflow(self) -> None:
        """Fill the lines of the paragraph at the cursor again. Its words keep their origins."""
        assert self._planner
        buffer = self.buffer
        edit = self._planner.reflow(buffer.place, buffer.newline)
        old = slice(edit.start, edit.end)
        if edit.text != buffer.text[old]:
            pairs = zip(buffer.text[old], buffer.origins[old], strict=True)
            of_words = (origin for character, origin in pairs if character not in LAYOUT)
            origins = bytes(FOREIGN[0] if c in LAYOUT else next(of_words) for c in edit.text)
            buffer.apply(edit, origins)

    def insert(self, text: str, origins: bytes | None = None) -> None:
        """Paste, with this document's own line ends."""
        buffer = self.buffer
        text = LINE_END.sub(buffer.newline, text.replace("\0", ""))
        spaced = spacing.paste(buffer.place, text).text
        if spaced or buffer.selected_text:
            if self._is_private:
                origins = PRIVATE * len(spaced)
            elif origins:
                origins = FOREIGN * (len(spaced) - len(text)) + origins
            buffer.replace(*buffer.selection, spaced, origins=origins)

    def take(self, suggestion: Suggestion) -> None:
        """Write a suggestion."""
        assert self._planner
        buffer = self.buffer
        written = replace(suggestion, text=LINE_END.sub(buffer.newline, suggestion.text))
        self._write(self._planner.take(buffer.place, written), suggestion)
        self._did("offer")

    def mend(self, edit: Edit) -> None:
        """Replace some words, as the user's own."""
        self.buffer.apply(edit, self._own(edit.text))

    def take_phrase(self, phrase: Phrase) -> None:
        """Write a phrase, which Backspace can then give back a word at a time."""
        assert self._planner
        edit = self._planner.take_phrase(self.buffer.place, phrase)
        self._write(edit, phrase.suggestion_with_mark)
        self._phrase = phrase
        self._did("phrase" if phrase.words[1:] else "offer")

    def backspace(self) -> None:
        """Take back what was just offered, or the automatic space, or else delete backwards."""
        buffer = self.buffer
        if self._phrase and self._follows("phrase"):
            buffer.undo()
            self.take_phrase(self._phrase.shortened())
        elif self._follows("offer"):
            buffer.undo()
        elif buffer.caret.space_owed:
            buffer.move(buffer.cursor)
        else:
            self._delete(motions.left(buffer.text, buffer.cursor), "backspace")

    def delete(self) -> None:
        """Delete the selection, or the glyph after the cursor."""
        self._delete(motions.right(self.buffer.text, self.buffer.cursor), "delete")

    def delete_word(self) -> None:
        """Delete the selection, or the word before the cursor."""
        self._last = None
        self._delete(motions.word_left(self.buffer.text, self.buffer.cursor), "word")

    def _write(self, edit: Edit, suggestion: Suggestion) -> None:
        added = _with_space(len(suggestion.text) - suggestion.replaces, edit.space_owed)
        is_foreign = suggestion.is_expansion and not self._is_private
        origins = None if is_foreign else self._own(edit.text)
        self.buffer.apply(edit, origins, keys_saved=max(added - 1, 0))
        self._wrap()

    def _delete(self, target: int, kind: str) -> None:
        buffer = self.buffer
        start, end = buffer.selection if buffer.selected_text else sorted((buffer.cursor, target))
        if start != end:
            joins = self._follows(kind) and not buffer.text[start:end].isspace()
            buffer.replace(start, end, "", joins=joins)
            self._did(kind)

    def _wrap(self) -> None:
        buffer = self.buffer
        while self._planner and (edit := self._planner.wrap(buffer.place, buffer.newline)):
            buffer.apply(edit, None, joins=True)

    @property
    def _is_private(self) -> bool:
        return self._session is not None and self._session.policy.private

    def _own(self, text: str) -> bytes:
        return (PRIVATE if self._is_private else TYPED) * len(text)

    def _did(self, kind: str) -> None:
        self._last = (kind, self.buffer.revision)

    def _follows(self, kind: str) -> bool:
        """Whether the last thing done was of this kind, with no move or other edit since."""
        return self._last == (kind, self.buffer.revision)


def _with_space(length: int, space_owed: bool) -> int:
    """A length, counting an automatic space that is yet to be written."""
    return length + 1 if space_owed else length
