"""The Esc menu: a first page of what is needed daily, and the other actions one level down."""

from collections.abc import Callable
from functools import partial

from core.translation import tr
from tui.printable import on_one_line
from tui.screen.dialog import Choice, Dialog, Menu, SearchList
from tui.screen.keymap import Keymap

Run = Callable[[], object]


class MainMenu:
    """Makes the menu's pages. On each of them, every action's key works, listed there or not."""

    def __init__(
        self,
        keymap: Keymap,
        first_page: tuple[str, ...],
        labels: dict[str, str],
        handler: Callable[[str], Run],
        ask: Callable[[Dialog], None],
    ) -> None:
        """`labels` has those of the actions that apply now."""
        self._keymap, self._first_page = keymap, first_page
        self._labels, self._handler, self._ask = labels, handler, ask
        actions = keymap.actions.items()
        self._keys = {each.menu_key: handler(name) for name, each in actions if each.menu_key}

    def open(self) -> None:
        """Show the first page. Its entries keep their places, whether they apply or not."""
        groups = [
            Choice("", f"{tr(group)}…", partial(self._open_group, group))
            for group in self._keymap.groups
            if self._entries_of(group)
        ]
        find = Choice(" ", tr("Find an action"), self._find)
        self._show(tr("Menu"), [*map(self._entry, self._first_page), *groups, find])

    def _open_group(self, group: str) -> None:
        self._show(
            tr(group), [*self._entries_of(group), Choice("backspace", tr("Back"), self.open)]
        )

    def _show(self, title: str, choices: list[Choice]) -> None:
        self._ask(Menu(title, choices=choices, unlisted=self._keys))

    def _find(self) -> None:
        def entries(typed: str) -> list[Choice]:
            words, actions = typed.casefold().split(), self._keymap.actions
            found = []
            for name in self._labels:
                label = tr(actions[name].label)
                described = f"{label} {name.replace('_', ' ')}".casefold()
                if actions[name].menu_key and all(word in described for word in words):
                    way = self._keymap.reach(name)
                    found.append(Choice("", label, self._handler(name), way))
            start = typed.casefold().strip()
            return sorted(found, key=lambda each: not each.label.casefold().startswith(start))

        self._ask(SearchList(tr("Type part of an action's name"), entries))

    def _entries_of(self, group: str) -> list[Choice]:
        return [
            self._entry(name)
            for name, action in self._keymap.groups[group].items()
            if action.menu_key and name in self._labels and name not in self._first_page
        ]

    def _entry(self, name: str) -> Choice:
        action = self._keymap.actions[name]
        label = on_one_line(self._labels.get(name, tr(action.label)))
        return Choice(action.menu_key, label, self._handler(name), self._keymap.short_label(name))
