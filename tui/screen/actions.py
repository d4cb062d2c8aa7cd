"""Each of the editor's actions, with its label and keys. `Editor` says what it does."""

from typing import NamedTuple


class Action(NamedTuple):
    label: str
    menu_key: str  # the single key that runs it after Esc
    keys: tuple[str, ...] = ()


GROUPS = {
    "Words": {
        "accept": Action("Accept", "", ("tab",)),
        **{f"pick_{n}": Action(f"Word {n}", str(n), (f"f{n}",)) for n in range(1, 6)},
        "phrase": Action("Phrase", "0", ("insert", "ctrl+d")),
        "endings": Action("Endings", "-", ("shift+tab",)),
        "read_list": Action("Hear the list", "/", ("ctrl+e",)),
        "last_doubt": Action("Check spelling", ";", ("ctrl+k",)),
        "come_back": Action("Come back", "'", ("ctrl+b",)),
        "add_word": Action("Add a word", "+"),
        "block": Action("Block a word", "b"),
    },
    "Edit": {
        "undo": Action("Undo", "u", ("f6", "ctrl+z")),
        "redo": Action("Redo", "y", ("ctrl+y",)),
        "delete_word": Action("Delete word", "w", ("f10", "ctrl+w")),
        "cut": Action("Cut", "x", ("ctrl+x",)),
        "copy": Action("Copy", "c", ("ctrl+c",)),
        "paste": Action("Paste", "v", ("ctrl+v",)),
        "select": Action("Select", "e"),
        "select_all": Action("Select all", "z", ("ctrl+a",)),
        "reflow": Action("Reflow", "="),
        "type_tab": Action("Type a tab", "t", ("ctrl+t",)),
        "type_number": Action("Type a number", "9"),
    },
    "Go": {
        "find": Action("Find", "f", ("ctrl+f",)),
        "find_next": Action("Find next", "g", ("ctrl+g",)),
        "replace": Action("Replace", "r", ("ctrl+r",)),
        "go_to_line": Action("Go to line", "l", ("ctrl+l",)),
        "word_left": Action("Word left", ","),
        "word_right": Action("Word right", "."),
        "top": Action("To the top", "["),
        "bottom": Action("To the end", "]"),
    },
    "File": {
        "save": Action("Save", "s", ("f7", "ctrl+s")),
        "save_as": Action("Save as", "a"),
        "open": Action("Open", "o", ("ctrl+o",)),
        "new": Action("New", "n", ("ctrl+n",)),
        "recover": Action("Unsaved text", "8"),
        "quit": Action("Quit", "q", ("ctrl+q",)),
    },
    "Tools": {
        "speak": Action("Speak", "k", ("f11", "ctrl+u")),
        "stop": Action("Stop speaking", "6", ("ctrl+p",)),
        "talk": Action("Talk mode", "7"),
        "scores": Action("Scores", "i", ("f8",)),
        "why": Action("Why a word?", "?"),
        "safe_mode": Action("Safe mode", "m", ("f9",)),
        "private": Action("Private", "p"),
        "neural": Action("Neural mode", "d"),
        "language": Action("Language", "@"),
        "style": Action("Pin a style", "j"),
        "help": Action("Help", "h", ("f12",)),
        "menu": Action("Menu", "", ("escape",)),
    },
}
ACTIONS = {name: action for group in GROUPS.values() for name, action in group.items()}
