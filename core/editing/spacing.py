"""The edit that takes a word or types a character, and the automatic space between them.

One character often cannot settle the spacing, so the keys since a word was taken are spaced
afresh as each arrives.
"""

import re
from functools import lru_cache

from core.editing.marks import APOSTROPHES, CLOSERS, PunctuationSpacer, is_open
from core.editing.place import Edit, PendingSpace, Place, insertion, same_start
from core.suggestion import Suggestion
from models.model import Model
from models.text.tokens import LONGEST_WORD, WORD, fold

REACH = 2000  # characters in which an open quotation or a habit is looked for
SETTLED = 10  # keys after a taken word, by when its space has its place
# The share of a word's uses that must go on with an apostrophe, for one to count as part of it.
CONTRACTED = 0.01
CONTRACTED_IN_QUOTATION = 0.9
ANY_WORD = "x"
_WORD_FOLLOWS = re.compile(r"""[(\[“‘]|["'`*_]*[^\W_]""")


class Spacer:
    """Plans the edits for keys and taken words, and keeps the automatic space in its place."""

    def __init__(self, model: Model) -> None:
        self._punctuation = PunctuationSpacer(model)
        self._lexicon = model.lexicon

    def type(self, place: Place, character: str) -> Edit:
        """Type a character, and space the keys since the last taken word afresh."""
        text, cursor, space_owed, pending = place
        if space_owed and character == " " == text[cursor : cursor + 1]:
            return Edit(cursor, cursor, "", cursor + 1)
        if pending is None:
            return insertion(cursor, character)
        typed = pending.typed + character
        written = self._space(text, pending.start, typed)
        edit = _rewrite(place, pending.start, written)
        if character.isspace() or len(typed) >= SETTLED:
            return edit
        is_owed = self._space(text, pending.start, typed + ANY_WORD) == f"{written} {ANY_WORD}"
        return edit._replace(space_owed=is_owed, pending=pending._replace(typed=typed))

    def take(self, place: Place, suggestion: Suggestion, automatic_space: bool) -> Edit:
        """Write a suggestion in place of the letters typed."""
        text, cursor, _, pending = place
        start = cursor - suggestion.replaces
        written = suggestion.text
        if pending and start >= pending.start:
            marks = pending.typed[: len(pending.typed) - suggestion.replaces]
            start = pending.start
            written = self._space(text, start, marks + written)
        elif start == cursor and automatic_space and self._has_closed(place):
            written = f" {written}"
        end = start + len(written)
        gap = " " if _WORD_FOLLOWS.match(text, cursor) else ""
        pending = PendingSpace(end) if automatic_space else None
        return Edit(start, cursor, written + gap, end, automatic_space, pending)

    def as_seen(self, place: Place) -> Place:
        """The text as it would stand if a word were taken here."""
        text, cursor, space_owed, pending = place
        has_apostrophe = bool(cursor) and text[cursor - 1] in APOSTROPHES
        if has_apostrophe and self._expects_apostrophe(text, cursor - 1):
            return Place(text, cursor)
        if pending and not space_owed and (has_apostrophe or pending.typed.startswith(".")):
            written = self._space(text, pending.start, pending.typed + ANY_WORD)[:-1]
            if written != text[pending.start : cursor]:
                return _rewrite(place, pending.start, written).applied(text)
        return place._replace(space_owed=space_owed or (has_apostrophe and self._has_closed(place)))

    def _space(self, text: str, start: int, typed: str) -> str:
        return self._punctuation.space(text[max(start - REACH, 0) : start], typed)

    def _has_closed(self, place: Place) -> bool:
        """Whether the mark before the cursor is one that a space follows."""
        written = place.text[max(place.cursor - REACH, 0) : place.cursor]
        before, mark = written[:-1], written[-1:]
        if mark == "*":
            return bool(written.rstrip("*")[-1:].strip()) and not is_open(written, mark)
        takes_space = bool(mark) and mark in self._punctuation.spaced_marks
        is_attached = takes_space or bool(before[-1:].strip())
        return is_attached and self._punctuation.closes(before, mark, ANY_WORD)

    def _expects_apostrophe(self, text: str, end: int) -> bool:
        words = WORD.findall(text, max(end - LONGEST_WORD, 0), end)
        is_after_word = bool(words) and text.endswith(words[-1], 0, end)
        is_quoted = is_open(text[max(end - REACH, 0) : end], "'")
        least = CONTRACTED_IN_QUOTATION if is_quoted else CONTRACTED
        return is_after_word and self._lexicon.share_going_on(fold(words[-1]), "'") > least


def paste(place: Place, text: str) -> Edit:
    """Paste a text, after any automatic space that is owed."""
    is_spaced = place.space_owed and bool(text) and not (text[0].isspace() or text[0] in CLOSERS)
    return insertion(place.cursor, f" {text}" if is_spaced else text)


def _rewrite(place: Place, start: int, written: str) -> Edit:
    """The least edit that puts `written` between `start` and the cursor."""
    kept = same_start(place.text[start : place.cursor], written)
    return Edit(start + kept, place.cursor, written[kept:], start + len(written))


@lru_cache(maxsize=8)
def spacer_for(model: Model) -> Spacer:
    """The spacer of a model's language. It holds nothing of any text, so documents share it."""
    return Spacer(model)
