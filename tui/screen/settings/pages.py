"""The settings screen: its groups, and a question for each setting. It goes by the table."""

from functools import partial
from typing import Any

from core.translation import tr
from core.user import value_kinds as kinds
from core.user.settings import SETTINGS, Group, Settings
from models.language import catalogue
from models.voices import offered_voices
from tui.printable import on_one_line
from tui.screen.dialog import CURRENT, Choice, Dialog, Prompt
from tui.screen.menus import choice_keys
from tui.screen.services import Services
from tui.screen.settings.changer import SettingsChanger, Then
from tui.screen.settings.collection_pages import CollectionPages
from tui.screen.settings.switch_finder import find_switches
from tui.screen.settings.voice_page import VoicePage
from tui.screen.speaker import Speaker


class SettingsPages:
    """Asks for a group, a setting and a value, and goes back to the group after a change."""

    def __init__(
        self, services: Services, changer: SettingsChanger, speaker: Speaker, set_up: Then
    ) -> None:
        """`set_up` starts the setup."""
        self._services, self._changer, self._ask = services, changer, services.notices.ask
        self._speaker, self._set_up = speaker, set_up

    def open(self, last: Group = Group.SCREEN) -> None:
        """Show the groups."""
        keyed = zip(choice_keys(1), Group, strict=False)
        choices = [Choice(key, tr(group), partial(self._open_group, group)) for key, group in keyed]
        choices.append(Choice("s", tr("Set up step by step"), self._set_up))
        self._ask(Dialog(tr("Settings"), choices=choices, highlighted=list(Group).index(last)))

    def open_setting(self, name: str, then: Then | None = None) -> None:
        """Ask for one setting's value, and `then` go on, or else go back to its group."""
        setting = SETTINGS[name]
        back = then or partial(self._open_group, setting.group, name)
        value = getattr(self._services.settings, name)
        if setting.kind is kinds.SWITCH_KEYS:
            find_switches(self._ask, None, lambda keys: self._changer.change({name: keys}, back))
        elif setting.kind is kinds.VOICE:
            VoicePage(self._services, self._changer, self._speaker, back).open()
        elif setting.kind is kinds.WORDS or setting.kind.entry:
            CollectionPages(name, self._services, self._changer, back).open()
        elif setting.kind in (kinds.COMMAND, kinds.FOLDER):
            self._ask_for_text(name, setting.kind.label(value) if value else "", back)
        else:
            self._ask_for_option(name, value, back)

    def _open_group(self, group: Group, last: str = "") -> None:
        settings = self._services.settings
        names = [name for name, setting in SETTINGS.items() if setting.group is group]
        choices = [
            Choice(key, self._described(name, settings), partial(self.open_setting, name))
            for key, name in zip(choice_keys(1), names, strict=False)
        ]
        choices.append(Choice("backspace", tr("Back"), partial(self.open, group), is_button=True))
        highlighted = names.index(last) if last else 0
        self._ask(
            Dialog(tr(group), (), choices, is_list=True, highlighted=highlighted, follows=True)
        )

    def _described(self, name: str, settings: Settings) -> str:
        value, setting = getattr(settings, name), SETTINGS[name]
        kind = setting.kind._replace(options=self._options(name))
        return on_one_line(f"{tr(setting.label)}: {kind.shown(value)}")

    def _options(self, name: str) -> dict[Any, str]:
        kind = SETTINGS[name].kind
        codes = self._services.languages.codes if kind is kinds.LANGUAGE else []
        names = {code: catalogue()["known"][code]["name"] for code in codes}
        if kind is kinds.VOICE:
            names = {each.name: each.label for each in offered_voices().values()}
        return {value: tr(label) for value, label in {**kind.options, **names}.items()}

    def _ask_for_option(self, name: str, value: Any, back: Then) -> None:
        setting, options = SETTINGS[name], self._options(name)
        options.setdefault(value, setting.kind.shown(value))  # as it may be from the file
        body = [f"{tr(setting.meaning)}."]
        suitable = self._suitable_step() if name == "step_ms" else None
        if suitable:
            time = setting.kind.label(suitable)
            options[suitable] = tr("{time} suits you", time=time)
            body = [tr("By your latest presses, {time} would suit you.", time=time)]
        values = sorted(options) if type(value) is int else list(options)
        choices = [
            Choice(
                key,
                f"{options[each]} {CURRENT}" if each == value else options[each],
                partial(self._changer.change, {name: each}, back),
            )
            for key, each in zip(choice_keys(1), values, strict=False)
        ]
        choices.append(Choice("backspace", tr("Back"), back))
        self._ask(Dialog(tr(setting.label), body, choices, highlighted=values.index(value)))

    def _suitable_step(self) -> int | None:
        figures = self._services.scan_figures
        return (
            figures.suitable_step_ms()
            if figures.step_ms == self._services.settings.step_ms
            else None
        )

    def _ask_for_text(self, name: str, text: str, back: Then) -> None:
        def answer(typed: str) -> None:
            value = setting.kind.read(typed.strip())
            again = partial(self._ask_for_text, name, typed, back)
            self._changer.change({name: typed if value is None else value}, back, again)

        setting = SETTINGS[name]
        self._ask(Prompt(tr(setting.label), answer, text, [f"{tr(setting.meaning)}."]))
