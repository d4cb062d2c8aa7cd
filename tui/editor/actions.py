"""Each of the editor's actions, with its label and keys. `Editor` says what it does."""

from typing import NamedTuple


class Action(NamedTuple):
    label: str
    menu_key: str  # the single key that runs it after Esc
    keys: tuple[str, ...] = ()


ACTIONS = {
    "accept": Action("Accept", "", ("tab",)),
    **{f"pick_{n}": Action(f"Word {n}", str(n), (f"f{n}",)) for n in range(1, 6)},
    "phrase": Action("Phrase", "0", ("insert",)),
    "undo": Action("Undo", "u", ("f6", "ctrl+z")),
    "redo": Action("Redo", "y", ("ctrl+y",)),
    "delete_word": Action("Delete word", "w", ("f10", "ctrl+w")),
    "speak": Action("Speak", "k", ("f11",)),
    "save": Action("Save", "s", ("f7", "ctrl+s")),
    "save_as": Action("Save as", "a"),
    "open": Action("Open", "o", ("ctrl+o",)),
    "new": Action("New", "n", ("ctrl+n",)),
    "recover": Action("Unsaved text", "8"),
    "find": Action("Find", "f", ("ctrl+f",)),
    "find_next": Action("Find next", "g", ("ctrl+g",)),
    "replace": Action("Replace", "r", ("ctrl+r",)),
    "go_to_line": Action("Go to line", "l", ("ctrl+l",)),
    "select": Action("Select", "e"),
    "select_all": Action("Select all", "z", ("ctrl+a",)),
    "cut": Action("Cut", "x", ("ctrl+x",)),
    "copy": Action("Copy", "c", ("ctrl+c",)),
    "paste": Action("Paste", "v", ("ctrl+v",)),
    "word_left": Action("Word left", ","),
    "word_right": Action("Word right", "."),
    "top": Action("To the top", "["),
    "bottom": Action("To the end", "]"),
    "type_tab": Action("Type a tab", "t", ("ctrl+t",)),
    "type_number": Action("Type a number", "9"),
    "scores": Action("Scores", "i", ("f8",)),
    "safe_mode": Action("Safe mode", "m", ("f9",)),
    "private": Action("Private", "p"),
    "block": Action("Block a word", "b"),
    "add_word": Action("Add a word", "+"),
    "neural": Action("Neural mode", "d"),
    "style": Action("Pin a style", "j"),
    "help": Action("Help", "h", ("f12",)),
    "quit": Action("Quit", "q", ("ctrl+q",)),
    "menu": Action("Menu", "", ("escape",)),
}
