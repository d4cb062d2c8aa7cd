"""The edit that takes a word or types a character, and the automatic space between them."""

from typing import NamedTuple

from core.suggestion import Suggestion
from models.text.tokens import LIST_MARK, line_start

CLOSERS = ".,;:!?…)]}”%"  # stand against the word before them, and pass its space on
JOINERS = "'’-/@_"  # stand against the words on both sides
SPACED_AFTER = ".,;:!?…)]}”"
PAIRED = '"*`'  # close if the line has one open, and otherwise open


class Place(NamedTuple):
    """Where the user is writing."""

    text: str
    cursor: int
    space_owed: bool = False  # an automatic space, which is written only once something follows


class Edit(NamedTuple):
    start: int
    end: int
    text: str  # in place of that span
    cursor: int
    space_owed: bool = False

    def applied(self, text: str) -> Place:
        return Place(
            text[: self.start] + self.text + text[self.end :], self.cursor, self.space_owed
        )


def taking(place: Place, suggestion: Suggestion, automatic_space: bool) -> Edit:
    text, cursor, space_owed = place
    last, written = text[cursor - 1 : cursor], suggestion.text
    if last and not suggestion.replaces:
        is_closed = last in SPACED_AFTER or (last == '"' and not _closes(place, last))
        written = " " * (space_owed or (is_closed and automatic_space)) + written
    start, gap = cursor - suggestion.replaces, " " * text[cursor : cursor + 1].isalnum()
    return Edit(start, cursor, written + gap, start + len(written), automatic_space)


def typing(place: Place, character: str) -> Edit:
    text, cursor, space_owed = place
    if space_owed and character == " " == text[cursor : cursor + 1]:
        return Edit(cursor, cursor, "", cursor + 1)
    still_owed = space_owed and _closes(place, character)
    if space_owed and not (still_owed or character.isspace() or character in JOINERS):
        character = " " + character
    return Edit(cursor, cursor, character, cursor + len(character), still_owed)


def inserting(place: Place, text: str) -> Edit:
    """For a paste, or a line break."""
    if place.space_owed and text and not (text[0].isspace() or text[0] in CLOSERS):
        text = " " + text
    return Edit(place.cursor, place.cursor, text, place.cursor + len(text))


def _closes(place: Place, character: str) -> bool:
    if character not in PAIRED:
        return character in CLOSERS
    start = line_start(place.text, place.cursor)
    bullet = LIST_MARK.match(place.text, start, place.cursor)
    line = place.text[bullet.end() if bullet else start : place.cursor]
    if character == "*" and line.endswith("*"):
        return line.count("*") % 2 == 1  # the second star of a closing pair
    return line.replace("**", "*").count(character) % 2 == 1
