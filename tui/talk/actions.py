"""Talk mode's actions, with their labels and keys. `Talk` says what each does."""

from core.conversation import SENTENCES
from core.user.settings import Settings
from tui.screen.actions import ACTIONS, Action
from tui.screen.keymap import Keymap, Wishes, wished_keys


def _shared(*names: str) -> dict[str, Action]:
    return {name: ACTIONS[name] for name in names}


# Some terminals keep F10 and F11 for themselves, so each reply has another single key.
GROUPS = {
    "Say": {
        "say": Action("Speak", "k", ("enter",)),
        "yes": Action("Yes", "y", ("f9", "pageup")),
        "no": Action("No", "n", ("f10", "pagedown")),
        "wait": Action("Wait", "t", ("f11", "`")),
        "call": Action("Help!", "!", ("f12", "\\")),
        "stop": ACTIONS["stop"]._replace(menu_key="s"),
        "again": Action("Say it again", "a"),
        "large": Action("Large letters", "l", ("ctrl+l",)),
        "bank": Action("Phrases", "f", ("ctrl+f",)),
        "history": Action("History", "o", ("ctrl+o",)),
        **{
            f"sentence_{n}": Action(f"Sentence {n}", str(n + 5), (f"f{n + 5}",))
            for n in range(1, SENTENCES + 1)
        },
    },
    "Words": _shared("accept", *(f"pick_{n}" for n in range(1, 6)), "phrase", "endings")
    | _shared("read_list", "last_doubt", "come_back", "add_word", "block"),
    "Edit": {
        "undo": ACTIONS["undo"]._replace(keys=("ctrl+z",)),
        "delete_word": ACTIONS["delete_word"]._replace(keys=("ctrl+w",)),
        "clear": Action("Clear", "c", ("ctrl+u",)),
        **_shared("paste", "type_number"),
    },
    "Tools": {
        "safe_mode": ACTIONS["safe_mode"]._replace(keys=()),
        "help": Action("How it works", "h"),
        **_shared("private", "language", "neural", "quit", "menu"),
    },
}


def talk_keymap(settings: Settings) -> Keymap:
    """Keys that were chosen for the words hold here too, unless `talk_keys` takes them."""
    taken = {key.lower() for keys in settings.talk_keys.values() for key in wished_keys(keys)}
    shared: Wishes = {
        name: [key for key in wished_keys(keys) if key.lower() not in taken]
        for name, keys in settings.keys.items()
        if name in GROUPS["Words"] or name == "menu"
    }
    return Keymap(GROUPS, shared | settings.talk_keys, settings)
