"""Making a change take effect and saving it. One that could lock the user out is tried first."""

import time
from collections.abc import Callable
from math import ceil
from typing import NamedTuple, Protocol

from core.translation import tr
from core.user.settings import SETTINGS, Changes, Settings
from core.user.settings_file import checked_value
from models.errors import ForewordError, describe
from tui.screen.dialog import Choice, Dialog
from tui.screen.services import Services
from tui.screen.settings.checks import check_usable
from tui.screen.switching import Switches

TRIAL_SECONDS = 20  # at least
TRIAL_STEPS = 12  # of a scan, or rests of a pointer; enough to miss the key once
Then = Callable[[], object]


class Host(Protocol):
    """The mode whose settings are changed."""

    services: Services
    switches: Switches | None

    def follow_settings(self, settings: Settings) -> None: ...


class _Trial(NamedTuple):
    """A change that is in force, and not yet saved."""

    before: Settings
    deadline: float
    dialog: Dialog
    if_undone: Then


class SettingsChanger:
    """Changes the settings of the running program, and of the file."""

    def __init__(self, host: Host) -> None:
        self._host, self._notices = host, host.services.notices
        self._trial: _Trial | None = None

    def change(self, changes: Changes, then: Then, otherwise: Then | None = None) -> None:
        """Make some changes, and `then` go on. If they are refused or undone, it says so."""
        self._undo()
        before, otherwise = self._host.services.settings, otherwise or then
        after = before.changed(changes)
        try:
            for path, value in changes.items():
                if value is not None:
                    checked_value(path, value)
            check_usable(after)
        except ForewordError as error:
            otherwise()
            self._notices.tell(tr("Not changed: {cause}", cause=error))
            return
        self._host.follow_settings(after)
        if _may_lock_out(before, after):
            self._begin_trial(changes, before, then, otherwise)
        else:
            self._save(changes)
            then()

    def tick(self) -> bool:
        """Count a trial down, and undo it when its time is up. Says whether there is one."""
        if (trial := self._trial) is None:
            return False
        seconds = ceil(trial.deadline - time.monotonic())
        if seconds <= 0:
            self._go_back()
        else:
            going_back = tr("If not, it goes back in {seconds} s.", seconds=seconds)
            trial.dialog.body = [self._advice(), going_back]
            self._notices.ask(self._notices.dialog or trial.dialog)
        return True

    def _begin_trial(self, changes: Changes, before: Settings, then: Then, if_undone: Then) -> None:
        def keep() -> None:
            switches = self._host.switches
            if switches and not switches.is_users_choice:
                self._notices.ask(dialog)
                raise ForewordError(self._advice())
            self._trial = None
            self._save(changes)
            then()

        # A stray press, or a switch that now acts as Enter, goes back.
        choices = [Choice("g", tr("Go back"), self._go_back), Choice("k", tr("Keep"), keep)]
        dialog = Dialog(tr("Does this work?"), choices=choices, on_close=self._go_back)
        new = self._host.services.settings
        step_ms = max(new.step_ms + new.first_step_ms, new.dwell_ms, new.bounce_ms)
        seconds = max(TRIAL_SECONDS, TRIAL_STEPS * step_ms / 1000 if self._host.switches else 0)
        self._trial = _Trial(before, time.monotonic() + seconds, dialog, if_undone)
        self._notices.ask(dialog)
        self.tick()

    def _advice(self) -> str:
        method = self._host.services.settings.switches
        if method == "off":
            return tr("Choose Keep with the keyboard.")
        return (
            tr("Choose Keep by pointing.") if method == "pointer" else tr("Choose Keep by switch.")
        )

    def _go_back(self) -> None:
        if trial := self._trial:
            self._undo()
            if self._notices.dialog in (None, trial.dialog):
                trial.if_undone()
            self._notices.tell(tr("That change was not kept"))

    def _undo(self) -> None:
        if trial := self._trial:
            self._trial = None
            self._host.follow_settings(trial.before)

    def _save(self, changes: Changes) -> None:
        from core.user.settings_writer import save_changes  # no start needs tomlkit

        try:
            save_changes(changes)
        except (ForewordError, OSError) as error:
            self._notices.tell(
                tr("Changed until you quit, but not saved: {cause}", cause=describe(error))
            )
        else:
            self._notices.tell(tr("Saved"))


def _may_lock_out(before: Settings, after: Settings) -> bool:
    if before.switches == after.switches == "off":
        return False
    risky = (name for name, setting in SETTINGS.items() if setting.may_lock_out)
    return any(getattr(before, name) != getattr(after, name) for name in risky)
