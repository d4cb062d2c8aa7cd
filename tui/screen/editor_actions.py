"""The editor's actions, with their labels and keys. `Editor` says what each does."""

from core.user.settings import Settings
from tui.screen.actions import WORD_ACTIONS, Action, ActionGroups, common
from tui.screen.keymap import Keymap

GROUPS: ActionGroups = {
    "Words": {**WORD_ACTIONS, "proofread": Action("Proofread", "\\")},
    "Edit": {
        **common("undo"),
        "redo": Action("Redo", "y", ("ctrl+y",)),
        **common("delete_word"),
        "cut": Action("Cut", "x", ("ctrl+x",)),
        "copy": Action("Copy", "c", ("ctrl+c",)),
        **common("paste"),
        "select": Action("Select", "e"),
        "select_all": Action("Select all", "z", ("ctrl+a",)),
        "reflow": Action("Reflow", "="),
        "type_tab": Action("Type a tab", "t", ("ctrl+t",)),
        **common("type_number", "remember"),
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
        **common("quit"),
    },
    "Tools": {
        "speak": Action("Speak", "k", ("f11", "ctrl+u")),
        "read_on": Action("Read from here", "`"),
        **common("stop"),
        "talk": Action("Talk mode", "7"),
        "call": Action("Call for help", "!"),
        "scores": Action("Scores", "i", ("f8",)),
        "why": Action("Why a word?", "?"),
        **common("safe_mode", "private", "neural", "language", "your_words"),
        "style": Action("Pin a style", "j"),
        "help": Action("Help", "h", ("f12",)),
        **common("settings", "menu"),
    },
}


def editor_keymap(settings: Settings) -> Keymap:
    """The editor's keys, under the user's settings."""
    return Keymap(GROUPS, lambda each: each.keys, settings)
