"""The pages of a setting that holds several things: words, texts, keys or switches."""

from collections.abc import Callable
from functools import partial
from itertools import count

from core.translation import tr
from core.user import value_kinds as kinds
from core.user.settings import SETTINGS
from models.errors import ForewordError
from tui.printable import on_one_line
from tui.screen.dialog import Choice, Dialog, KeyCatcher, Prompt
from tui.screen.editor_actions import editor_keymap
from tui.screen.keymap import Keymap, key_label, wished_keys
from tui.screen.menus import choice_keys
from tui.screen.services import Services
from tui.screen.settings.changer import SettingsChanger, Then
from tui.screen.settings.switch_finder import SETTLE_SECONDS
from tui.screen.switching import switch_keys
from tui.screen.talk_actions import talk_keymap


class CollectionPages:
    """Lists what one setting holds, and goes back to that list after each change."""

    def __init__(self, name: str, services: Services, changer: SettingsChanger, back: Then) -> None:
        self._name, self._setting = name, SETTINGS[name]
        self._services, self._changer, self._back = services, changer, back
        self._ask = services.notices.ask
        self._last = 0  # the place of the entry that was last chosen

    def open(self) -> None:
        """Show the list."""

        def choose(place: int, run: Then) -> None:
            self._last = place
            run()

        entries = self._entries()
        keyed = zip(choice_keys(1), enumerate(entries), strict=False)
        choices = [
            Choice(key, on_one_line(label), partial(choose, place, run))
            for key, (place, (label, run)) in keyed
        ]
        if self._setting.kind is not kinds.KEYS:
            choices.append(Choice("+", tr("Add"), self._add, is_button=True))
        choices.append(Choice("backspace", tr("Back"), self._back, is_button=True))
        dialog = Dialog(
            tr(self._setting.label), [f"{tr(self._setting.meaning)}."], choices, is_list=True
        )
        dialog.highlighted, dialog.follows = min(self._last, len(entries)), bool(self._last)
        self._ask(dialog)

    def _entries(self) -> list[tuple[str, Then]]:
        settings, kind = self._services.settings, self._setting.kind
        held = getattr(settings, self._name)
        if kind is kinds.WORDS:
            return [(word, partial(self._ask_to_remove, word)) for word in held]
        if kind is kinds.KEYS:
            keymap = self._keymap()
            return [
                (
                    f"{tr(each.label)}: {keymap.labels(n) or tr('None')}",
                    partial(self._ask_about_key, n, tr(each.label)),
                )
                for n, each in keymap.actions.items()
            ]
        if kind is kinds.REPLIES:
            held = dict.fromkeys(kinds.REPLY_NAMES, "") | held
        return [
            (
                text if self._is_added_reply(name) else f"{name}: {text or tr('The usual words')}",
                partial(self._ask_for_text, name, text),
            )
            for name, text in held.items()
        ]

    def _is_added_reply(self, name: str) -> bool:
        return self._setting.kind is kinds.REPLIES and name not in kinds.REPLY_NAMES

    def _add(self) -> None:
        kind, held = self._setting.kind, getattr(self._services.settings, self._name)
        if kind is kinds.WORDS:
            self._prompt(tr("Add"), lambda word: self._set_words([*self._words, word]))
        elif kind is kinds.REPLIES:
            name = next(str(n) for n in count(1) if str(n) not in held)
            self._prompt(tr("What is it to say?"), partial(self._set, name))
        elif kind is kinds.SPARE_SWITCHES:
            self._ask(KeyCatcher(tr("Press the spare switch"), [], self._ask_about_switch))
        else:
            self._prompt(tr("Type the word"), lambda name: self._ask_for_text(name, ""))

    def _ask_about_switch(self, key: str) -> None:
        if key in switch_keys(self._services.settings):
            self.open()
            raise ForewordError(
                tr("{key} is for {action}", key=key_label(key), action=tr("Switches"))
            )
        give = partial(self._set, key)
        choices = [
            Choice("c", tr("Call for help"), partial(give, "call")),
            Choice("y", tr("Yes"), partial(give, "yes")),
            Choice("n", tr("No"), partial(give, "no")),
            Choice("p", tr("A phrase"), partial(self._prompt, tr("What is it to say?"), give)),
        ]
        dialog = Dialog(tr("What is {key} for?", key=key_label(key)), choices=choices)
        dialog.ignore([key], SETTLE_SECONDS)
        self._ask(dialog)

    def _ask_to_remove(self, word: str) -> None:
        others = [each for each in self._words if each != word]
        choices = [
            Choice("backspace", tr("Back"), self.open),
            Choice("r", tr("Remove"), partial(self._set_words, others)),
        ]
        self._ask(Dialog(on_one_line(word), choices=choices))

    def _ask_for_text(self, entry: str, text: str) -> None:
        def answer(typed: str) -> None:
            self._set(entry, typed.strip() or None)

        body = [tr("Leave it empty to remove it.")] if text else [f"{tr(self._setting.meaning)}."]
        self._ask(Prompt(tr("The text for {name}", name=entry), answer, text, body))

    def _ask_about_key(self, action: str, label: str) -> None:
        def catch() -> None:
            body = [tr("It will take the place of this action's usual keys.")]
            self._ask(
                KeyCatcher(
                    tr("Press the key for {action}", action=label),
                    body,
                    partial(self._offer_key, action),
                )
            )

        choices = [
            Choice("p", tr("Press a new key"), catch),
            Choice("u", tr("Its usual keys"), partial(self._set, action, None)),
            Choice("backspace", tr("Back"), self.open),
        ]
        self._ask(Dialog(label, choices=choices))

    def _offer_key(self, action: str, key: str) -> None:
        """Give a key to an action, but ask first if another has it."""
        keymap, give = self._keymap(), partial(self._give_key, action, key)
        owner = keymap.action(key, key)
        if owner in (None, action):
            give()
            return
        label = tr(keymap.actions[owner].label)
        title = tr("{key} is for {action}", key=key_label(key), action=label)
        choices = [Choice("backspace", tr("Back"), self.open), Choice("t", tr("Take it"), give)]
        self._ask(Dialog(title, choices=choices))

    def _keymap(self) -> Keymap:
        return (editor_keymap if self._name == "keys" else talk_keymap)(self._services.settings)

    def _give_key(self, action: str, key: str) -> None:
        """Give a key to an action, and take it from any other that the user had given it to."""
        changes: dict[str, object] = {}
        for other, keys in getattr(self._services.settings, self._name).items():
            if key in wished_keys(keys):
                left = [each for each in wished_keys(keys) if each != key]
                changes[f"{self._name}.{other}"] = left or None
        self._changer.change(changes | {f"{self._name}.{action}": key}, self.open)

    def _prompt(self, title: str, answer: Callable[[str], object]) -> None:
        self._ask(Prompt(title, lambda text: answer(text.strip()) if text.strip() else self.open()))

    @property
    def _words(self) -> list[str]:
        return list(getattr(self._services.settings, self._name))

    def _set_words(self, words: list[str]) -> None:
        self._changer.change({self._name: list(dict.fromkeys(words))}, self.open)

    def _set(self, entry: str, value: object) -> None:
        self._changer.change({f"{self._name}.{entry}": value}, self.open)
