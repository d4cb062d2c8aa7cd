"""Talk mode's actions, with their labels and keys. `Talk` says what each does."""

from core.talk.places import SENTENCES
from core.user.settings import Settings
from tui.screen.actions import COMMON_ACTIONS, WORD_ACTIONS, Action, ActionGroups, common
from tui.screen.keymap import Keymap, Wishes, wished_keys

# Some terminals keep F10 and F11 for themselves, so each reply has another single key.
REPLIES = {
    "yes": Action("Yes", "y", ("f9", "pageup")),
    "no": Action("No", "n", ("f10", "pagedown")),
    "wait": Action("Wait", "t", ("f11", "`")),
    "call": Action("Help!", "!", ("f12", "\\")),
}
BACK_TO_EDITOR = COMMON_ACTIONS["quit"]._replace(label="Editor")
GROUPS: ActionGroups = {
    "Say": {
        "say": Action("Speak", "k", ("enter",)),
        **REPLIES,
        "stop": COMMON_ACTIONS["stop"]._replace(menu_key="s"),
        "urgent": Action("Urgent", "g", ("ctrl+g",)),
        "replies": Action("Quick replies", "i"),
        "again": Action("Say it again", "a"),
        "large": Action("Large letters", "l", ("ctrl+l",)),
        "bank": Action("Phrases", "f", ("ctrl+f",)),
        "keep": Action("Keep as a phrase", "e"),
        "arrange": Action("Arrange phrases", "r"),
        "history": Action("History", "o", ("ctrl+o",)),
        **{
            f"sentence_{n}": Action(f"Sentence {n}", str(n + 5), (f"f{n + 5}",))
            for n in range(1, SENTENCES + 1)
        },
    },
    "Words": WORD_ACTIONS,
    "Edit": {
        "undo": COMMON_ACTIONS["undo"]._replace(keys=("ctrl+z",)),
        "delete_word": COMMON_ACTIONS["delete_word"]._replace(keys=("ctrl+w",)),
        "clear": Action("Clear", "c", ("ctrl+u",)),
        **common("paste", "type_number", "remember"),
    },
    "Tools": {
        "safe_mode": COMMON_ACTIONS["safe_mode"]._replace(keys=()),
        "help": Action("How it works", "h"),
        **common("private", "language", "your_words", "neural", "settings", "quit", "menu"),
    },
}


def talk_keymap(settings: Settings, *, is_over_editor: bool = False) -> Keymap:
    """Talk mode's keys, under the user's settings. Over the editor, quitting only goes back."""
    groups = GROUPS
    if is_over_editor:
        groups = {**GROUPS, "Tools": {**GROUPS["Tools"], "quit": BACK_TO_EDITOR}}
    return Keymap(groups, _wishes_in, settings)


def _wishes_in(settings: Settings) -> Wishes:
    """Keys that were chosen for the editor's words hold here too, unless `talk_keys` takes them."""
    taken = {key.lower() for keys in settings.talk_keys.values() for key in wished_keys(keys)}
    shared: Wishes = {
        name: [key for key in wished_keys(keys) if key.lower() not in taken]
        for name, keys in settings.keys.items()
        if name in WORD_ACTIONS or name == "menu"
    }
    return shared | settings.talk_keys
