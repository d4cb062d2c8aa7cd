"""The keys of the on-screen keyboard, in rows. Only the words and the sentences ever change.

A scan reaches the top left first, so the commonest keys are there. Every keyboard ends with the
`help_row`.
"""

from collections.abc import Mapping, Sequence
from itertools import product
from math import ceil
from typing import NamedTuple

from core.translation import tr
from models.language import Language


class ScreenKey(NamedTuple):
    """One key of the on-screen keyboard."""

    name: str  # the character that it types, or the name of an action or of a key
    label: str
    is_wide: bool = False  # it takes a line to itself
    is_in_block: bool = False  # it stands in a column with those above and below it
    chance: float = 0  # that it is wanted, if that is known beforehand


Rows = list[list[ScreenKey]]

CALL, GO_ON, END_CALL, PAUSE = "call", "go on", "end call", "pause"
SHIFT, SYMBOLS, LETTERS = "shift", "symbols", "letters"
DELETE_PLACE = 2  # among the letters, by how often it is wanted
SENTENCE_TRUST = 0.1  # of the finder's probability, which supposes that a sentence is sought
SMALL_ALPHABET, FEW_ROWS, MANY_ROWS = 32, 4, 5
_MARKS = ".,?!'"
DIGITS = "1234567890"
_SYMBOLS = '-:;"()/@&%', "+=*#_$€£<>"


def help_row(replies: Mapping[str, str]) -> list[ScreenKey]:
    """The call for help, and what else may be needed at once."""
    spoken = [ScreenKey(name, replies[name]) for name in (CALL, "yes", "no")]
    return [*spoken, ScreenKey("urgent", tr("Urgent"))]


def writing_rows(language: Language, words: Sequence[str], first: ScreenKey, more: Rows) -> Rows:
    """The keyboard for writing, with the listed words at its top.

    `first` is the action that ends a message or a line, and `more` is a front end's own rows.
    """
    picks = [ScreenKey(f"pick_{n}", word) for n, word in enumerate(words, 1)]
    actions = [ScreenKey("undo", tr("Undo")), _to_symbols(), ScreenKey("menu", tr("Menu"))]
    return [picks, *_letter_block(language), [first, *_typing(_MARKS), *actions], *more]


def talk_rows(
    language: Language,
    words: Sequence[str],
    sentences: Sequence[tuple[str, float]],
    replies: Mapping[str, str],
) -> Rows:
    """The keyboard of talk mode. It adds whole sentences, each with its chance, and `replies`."""
    whole = [
        ScreenKey(f"sentence_{n}", text, is_wide=True, chance=SENTENCE_TRUST * chance)
        for n, (text, chance) in enumerate(sentences, 1)
    ]
    quick = [*(ScreenKey(*each) for each in replies.items()), ScreenKey("stop", tr("Stop"))]
    return writing_rows(language, words, ScreenKey("say", tr("Speak")), [whole, quick])


def prompt_rows(language: Language) -> Rows:
    """The keyboard for answering a prompt."""
    actions = [ScreenKey("enter", tr("OK")), ScreenKey("escape", tr("Close")), _to_symbols()]
    return [[*actions, *_typing(_MARKS)], *_letter_block(language)]


def call_rows(*, is_sounding: bool, is_ending: bool) -> Rows:
    """The keyboard during a call for help.

    Ending it takes two choices, at different places in their rows, so that no steady rhythm of
    presses can do it.
    """
    if not is_sounding:
        return [[ScreenKey("stop", tr("Cancel"), is_wide=True)]]
    going_on = ScreenKey(GO_ON, tr("Go on calling"), chance=0.01)
    if is_ending:
        return [[going_on, ScreenKey("stop", tr("Stop the call"), chance=0.002)]]
    urgent = ScreenKey("urgent", tr("Urgent"), chance=0.002)
    return [[going_on, urgent, ScreenKey(END_CALL, f"{tr('Stop the call')}…", chance=0.001)]]


def symbol_rows(language: Language) -> Rows:
    """The second page of a keyboard: Shift, the arrows, the digits and the rarer marks."""
    arrows = zip(("left", "right", "up", "down"), "←→↑↓", strict=True)
    actions = [
        ScreenKey(LETTERS, tr("Letters")),
        ScreenKey(SHIFT, tr("Shift")),
        _delete(),
        *(ScreenKey(name, arrow) for name, arrow in arrows),
    ]
    rows = (DIGITS, _MARKS + language.marks, *_SYMBOLS)
    return [actions, *(_typing(row, is_in_block=True) for row in rows)]


def _letter_block(language: Language) -> Rows:
    keys = _typing(language.letters, is_in_block=True)
    keys.insert(DELETE_PLACE, _delete()._replace(is_in_block=True))
    height = FEW_ROWS if len(keys) <= SMALL_ALPHABET else MANY_ROWS
    spots = sorted(product(range(height), range(ceil(len(keys) / height))), key=sum)
    placed = sorted(zip(spots, keys, strict=False))
    return [[key for (y, _), key in placed if y == row] for row in range(height)]


def _typing(characters: str, *, is_in_block: bool = False) -> list[ScreenKey]:
    labels = {" ": tr("Space")}
    return [ScreenKey(each, labels.get(each, each), is_in_block=is_in_block) for each in characters]


def _delete() -> ScreenKey:
    return ScreenKey("backspace", tr("Delete"))


def _to_symbols() -> ScreenKey:
    return ScreenKey(SYMBOLS, "123⇧")
