"""The actions that both modes have, with their labels and keys. `Controller` runs them."""

from collections.abc import Callable
from typing import NamedTuple

MOST_WORDS = 5  # in the list


class Action(NamedTuple):
    """How an action is shown and reached."""

    label: str
    menu_key: str  # the single key that runs it after Esc
    keys: tuple[str, ...] = ()


ActionGroups = dict[str, dict[str, Action]]  # by a heading of the menu, and then by name
Handlers = dict[str, Callable[[], object]]  # what to run for each action

WORD_ACTIONS = {
    "accept": Action("Accept", "", ("tab",)),
    **{f"pick_{n}": Action(f"Word {n}", str(n), (f"f{n}",)) for n in range(1, MOST_WORDS + 1)},
    "phrase": Action("Phrase", "0", ("insert", "ctrl+d")),
    "endings": Action("Endings", "-", ("shift+tab",)),
    "read_list": Action("Hear the list", "/", ("ctrl+e",)),
    "spell_out": Action("Spell it out", "_"),
    "last_doubt": Action("Check spelling", ";", ("ctrl+k",)),
    "come_back": Action("Come back", "'", ("ctrl+b",)),
    "add_word": Action("Add a word", "+"),
    "block": Action("Block a word", "b"),
}
# Each mode puts these in groups of its own, and may give them other keys.
COMMON_ACTIONS = {
    "undo": Action("Undo", "u", ("f6", "ctrl+z")),
    "delete_word": Action("Delete word", "w", ("f10", "ctrl+w")),
    "paste": Action("Paste", "v", ("ctrl+v",)),
    "type_number": Action("Type a number", "9"),
    "remember": Action("Remember this", "*"),
    "your_words": Action("Your words", "#"),
    "stop": Action("Stop speaking", "6", ("ctrl+p",)),
    "safe_mode": Action("Safe mode", "m", ("f9",)),
    "private": Action("Private", "p"),
    "neural": Action("Neural mode", "d"),
    "language": Action("Language", "@"),
    "settings": Action("Settings", ":"),
    "quit": Action("Quit", "q", ("ctrl+q",)),
    "menu": Action("Menu", "", ("escape",)),
}


def common(*names: str) -> dict[str, Action]:
    """Some of the common actions, in the order given."""
    return {name: COMMON_ACTIONS[name] for name in names}
