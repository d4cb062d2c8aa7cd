"""The questions that the menu leads to in every mode."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, repeat
from string import ascii_lowercase, digits, punctuation

from core.suggestion import Suggestion
from core.translation import tr
from models.errors import ForewordError
from models.text.tokens import LONGEST_WORD, WORD
from tui.screen.dialog import Choice, Dialog, Prompt
from tui.screen.text.buffer import Buffer


def choice_keys(first: int) -> Iterator[str]:
    """Keys for a list of any length: the digits from `first`, the letters, and then none."""
    return chain(digits[first:], ascii_lowercase, repeat(""))


def numbered_choices(labels: Iterable[str], run: Callable[[str], object]) -> list[Choice]:
    """A choice for each of some texts, which runs a function on that text."""
    keyed = zip(labels, choice_keys(1), strict=False)
    return [Choice(key, label, partial(run, label)) for label, key in keyed]


def quit_question(leave: Callable[[], object]) -> Dialog:
    """Ask a switch user, who could not start again, before quitting. A stray press stays."""
    return Dialog(
        tr("Quit?"), choices=[Choice("s", tr("Stay"), lambda: None), Choice("q", tr("Quit"), leave)]
    )


def word_at(buffer: Buffer) -> str:
    """The word that is selected, or else the one that the cursor is in or has just passed."""
    before = buffer.text[max(buffer.cursor - LONGEST_WORD, 0) : buffer.cursor]
    rest = WORD.match(buffer.text, buffer.cursor, buffer.cursor + LONGEST_WORD)
    last = (before + rest[0] if rest and before[-1:].strip() else before).split()[-1:]
    return (buffer.selected_text.split() or last or [""])[0].strip(punctuation + "“”‘’")


def word_to_add(buffer: Buffer, add: Callable[[str], None]) -> Dialog:
    """Ask for a word to add, beginning with the one that is selected or was last typed."""
    return Prompt(tr("Add a word"), add, word_at(buffer))


def word_to_block(listed: list[Suggestion], block: Callable[[str], None]) -> Dialog:
    """Ask which of the listed words is never to be offered."""
    choices = [
        Choice(str(n), each.text, partial(block, each.word))
        for n, each in enumerate(listed, 1)
        if not each.is_expansion
    ]
    if not choices:
        raise ForewordError(tr("No word is listed"))
    return Dialog(tr("Never offer which word?"), choices=choices)
