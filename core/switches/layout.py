"""The keys of the on-screen keyboard, in rows. Only the words and the sentences ever change."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from models.language import Language


class ScreenKey(NamedTuple):
    """One key of the on-screen keyboard."""

    name: str  # the character that it types, or the name of an action or of a key
    label: str
    is_wide: bool = False  # it takes a line to itself


Rows = list[list[ScreenKey]]

SHIFT = "shift"
_MARKS = [ScreenKey(mark, mark) for mark in ".,?!'"]
_MOVES = [
    ScreenKey("left", "←"),
    ScreenKey("right", "→"),
    ScreenKey("up", "↑"),
    ScreenKey("down", "↓"),
]
_RARE = [ScreenKey(mark, mark) for mark in '-:;"()/@_%&']
_DIGITS = [ScreenKey(digit, digit) for digit in "1234567890"]
_DELETE = ScreenKey("backspace", "Delete")


def _letters(language: Language) -> Rows:
    return [[ScreenKey(c, "Space" if c == " " else c) for c in row] for row in language.keyboard]


def writing_rows(language: Language, words: Sequence[str], first: ScreenKey, more: Rows) -> Rows:
    """The keyboard for writing, with the listed words at its top.

    `first` is the action that ends a message or a line, and `more` is a front end's own rows.
    """
    picks = [ScreenKey(f"pick_{n}", word) for n, word in enumerate(words, 1)]
    actions = [_DELETE, first, *_MARKS, ScreenKey("undo", "Undo"), ScreenKey("menu", "Menu")]
    rest = [[ScreenKey(SHIFT, "Shift"), *_MOVES], _DIGITS, _RARE]
    return [picks, *_letters(language), actions, *more, *rest]


def talk_rows(
    language: Language, words: Sequence[str], sentences: Sequence[str], replies: Mapping[str, str]
) -> Rows:
    """The keyboard of talk mode, which adds the quick replies and the whole sentences."""
    whole = [ScreenKey(f"sentence_{n}", text, is_wide=True) for n, text in enumerate(sentences, 1)]
    quick = [ScreenKey(name, text) for name, text in replies.items()]
    return writing_rows(
        language, words, ScreenKey("say", "Speak"), [[*quick, ScreenKey("stop", "Stop")], whole]
    )


def prompt_rows(language: Language) -> Rows:
    """The keyboard for answering a prompt."""
    actions = [ScreenKey("enter", "OK"), _DELETE, ScreenKey("escape", "Close"), *_MARKS]
    return [actions, *_letters(language), [ScreenKey(SHIFT, "Shift"), *_MOVES[:2]], _DIGITS, _RARE]
