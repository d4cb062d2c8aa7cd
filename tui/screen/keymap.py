"""Which key runs which action: the defaults, under the user's settings."""

import re
from collections.abc import Callable
from difflib import get_close_matches

from core.user.settings import Settings
from models.errors import ForewordError
from tui.screen.actions import MOST_WORDS, Action, ActionGroups

Wishes = dict[str, str | list[str]]  # the keys that the settings give to actions
WishesIn = Callable[[Settings], Wishes]
_NAMED = (
    "f[1-9]|f1[0-9]|f2[0-4]|tab|enter|space|escape|backspace|delete|insert"
    "|home|end|pageup|pagedown|up|down|left|right"
)
_KEY = re.compile(rf"\S|(?:ctrl\+)?(?:shift\+)?(?:{_NAMED})|ctrl\+[a-z]")
# A terminal sends these as Backspace, Tab or Enter, or not at all.
_UNDELIVERED = {f"ctrl+{key}" for key in ("h", "i", "j", "m", "enter", "backspace", "tab")}


def wished_keys(wish: str | list[str]) -> list[str]:
    """The keys of one entry in the settings, which names one or several."""
    return [wish] if isinstance(wish, str) else wish


def checked_key(key: str, owner: str) -> str:
    """A key's usual name, or an error that names the setting, `owner`, if it cannot be sent."""
    key = key.lower() if len(key) > 1 else key
    if not _KEY.fullmatch(key) or key in _UNDELIVERED:
        raise ForewordError(f'{owner} has "{key}", which a terminal does not send')
    return key


def key_label(key: str) -> str:
    """A key's name as it is shown."""
    short = {"escape": "Esc", "insert": "Ins", "delete": "Del", "shift+tab": "⇧Tab", " ": "Space"}
    return short.get(key, key.title() if len(key) > 1 else key)


class Keymap:
    """One mode's actions, and the keys that run them."""

    def __init__(self, groups: ActionGroups, wishes_in: WishesIn, settings: Settings) -> None:
        self.groups, self._wishes_in = groups, wishes_in
        actions = {name: action for group in groups.values() for name, action in group.items()}
        self.actions = actions
        self.follow(settings)

    def follow(self, settings: Settings) -> None:
        """Take the keys that some settings ask for."""
        actions, wishes = self.actions, self._wishes_in(settings)
        chosen = _chosen_keys(actions, wishes)
        self.keys: dict[str, list[str]] = {}
        for name, action in actions.items():
            own = [key for key, owner in chosen.items() if owner == name]
            defaults = [key for key in action.keys if key not in chosen]
            self.keys[name] = own if name in wishes else defaults
        if not self.keys["menu"]:
            raise ForewordError("keys: the menu needs a key")
        self._digits: dict[str, str] = {}
        if settings.digits_pick:
            self._digits = {f"pick_{n}": str(n) for n in range(1, MOST_WORDS + 1)}
        self._names = {key: name for name, key in self._digits.items()}
        self._names |= {key: name for name, keys in self.keys.items() for key in keys}

    def action(self, key: str, character: str | None) -> str | None:
        """The name of the action that a key runs, if any."""
        return self._names.get(key) or self._names.get(character or "")

    def label(self, name: str) -> str:
        """The first key of an action, as it is shown."""
        return self._digits.get(name) or next(map(key_label, self.keys[name]), "")

    def short_label(self, name: str) -> str:
        """The first key of an action, with ^ for Ctrl."""
        return self.label(name).replace("Ctrl+", "^")

    def reach(self, name: str) -> str:
        """An action's key, or else the way to it through the menu."""
        return self.short_label(name) or f"{self.label('menu')} {self.actions[name].menu_key}"

    def labels(self, name: str) -> str:
        """Every key of an action, as they are shown."""
        return ", ".join(map(key_label, self.keys[name]))


def _chosen_keys(actions: dict[str, Action], wishes: Wishes) -> dict[str, str]:
    """The action that the settings give to each key that they name."""
    chosen: dict[str, str] = {}
    for name, keys in wishes.items():
        if name not in actions:
            hint = "".join(f"; try {each}" for each in get_close_matches(name, actions, 1))
            raise ForewordError(f"keys: no action is called {name}{hint}")
        for key in wished_keys(keys):
            key = checked_key(key, f"keys: {name}")
            if chosen.setdefault(key, name) != name:
                raise ForewordError(f'keys: "{key}" is given to both {chosen[key]} and {name}')
    return chosen
