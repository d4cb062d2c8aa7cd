"""Which key runs which action."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tui.editor.actions import Action


def key_label(key: str) -> str:
    return {"escape": "Esc", "insert": "Ins"}.get(key, key.title() if len(key) > 1 else key)


class Keymap:
    def __init__(self, actions: dict[str, Action]) -> None:
        self.actions = actions
        self._keys = {name: action.keys for name, action in actions.items()}
        self._names = {key: name for name, keys in self._keys.items() for key in keys}

    def action(self, key: str) -> Action | None:
        return self.actions.get(self._names.get(key, ""))

    def label(self, name: str) -> str:
        """The first key of an action, as it is shown."""
        return self.labels(name).split(", ")[0]

    def labels(self, name: str) -> str:
        return ", ".join(map(key_label, self._keys[name]))
