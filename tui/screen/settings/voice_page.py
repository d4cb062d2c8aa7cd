"""Choosing a voice on the screen. One that is not here yet is downloaded first."""

import threading
from functools import partial

from core.speech.natural import installation
from core.translation import tr
from core.user.settings import SETTINGS
from models.errors import ForewordError, describe
from models.hub.files import hub_host
from models.voices import VoiceModel, voices_for
from tui.screen.dialog import CURRENT, Choice, Dialog
from tui.screen.menus import choice_keys
from tui.screen.services import Services
from tui.screen.settings.changer import SettingsChanger, Then
from tui.screen.speaker import Speaker


class VoicePage:
    """Lists the voices of the language in use, and goes `back` once one has been chosen."""

    def __init__(
        self, services: Services, changer: SettingsChanger, speaker: Speaker, back: Then
    ) -> None:
        self._services, self._changer, self._speaker = services, changer, speaker
        self._notices, self._back = services.notices, back

    def open(self, problem: str = "") -> None:
        """Show the list, with any reason why the last choice failed."""
        voices: list[VoiceModel | None] = [None, *voices_for(self._speaker.language.code)]
        choices = [
            Choice(key, self._label(voice), partial(self._choose, voice))
            for key, voice in zip(choice_keys(1), voices, strict=False)
        ]
        choices.append(Choice("backspace", tr("Back"), self._back, is_button=True))
        setting = SETTINGS["voice"]
        body = [problem] if problem else [f"{tr(setting.meaning)}."]
        self._notices.ask(Dialog(tr(setting.label), body, choices, is_list=True))

    def _label(self, voice: VoiceModel | None) -> str:
        label = voice.description if voice else tr("The system's")
        is_current = self._services.settings.voice == (voice.name if voice else "")
        return f"{label} {CURRENT}" if is_current else label

    def _choose(self, voice: VoiceModel | None) -> None:
        if voice is None:
            self._changer.change({"voice": None}, self._back)
            return
        source = tr("A natural voice comes once from {host}.", host=hub_host())
        waiting = Dialog(tr("Downloading"), [voice.description, source])
        self._notices.ask(waiting)
        threading.Thread(target=self._install, args=[voice, waiting], daemon=True).start()

    def _install(self, voice: VoiceModel, waiting: Dialog) -> None:
        def show(share: float) -> None:
            waiting.body = [f"{voice.description}: {share:.0%}", *waiting.body[1:]]
            self._notices.redraw()

        try:
            installation.install(voice, show)
        except (ForewordError, OSError) as error:
            self._notices.later(partial(self._fail, describe(error), waiting))
        else:
            self._notices.later(partial(self._use, voice, waiting))

    def _fail(self, cause: str, waiting: Dialog) -> None:
        tell = self.open if self._notices.dialog is waiting else self._notices.tell
        tell(tr("Not changed: {cause}", cause=cause))

    def _use(self, voice: VoiceModel, waiting: Dialog) -> None:
        is_waiting = self._notices.dialog is waiting
        self._changer.change({"voice": voice.name}, self._back if is_waiting else lambda: None)
        if self._notices.message == tr("Saved"):
            self._notices.tell(f"{tr('Voice')}: {voice.label}")
