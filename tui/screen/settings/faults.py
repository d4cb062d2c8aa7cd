"""Telling of the slips in the settings file, when the screen starts."""

from collections.abc import Callable

from core.translation import tr
from core.user.settings import Settings
from core.user.settings_file import Fault, read_settings
from tui.screen.dialog import Choice, Invitation
from tui.screen.notices import Notices
from tui.screen.settings.checks import check_usable

MOST_SHOWN = 4


def tell_faults(
    faults: list[Fault],
    notices: Notices,
    open_settings: Callable[[], object],
    follow: Callable[[Settings], object],
) -> None:
    """Say what is wrong, and offer to mend it. Typing puts that off, so it holds no message up."""

    def mend() -> None:
        from core.user.settings_writer import mend_faults  # no start needs tomlkit

        mend_faults(check_usable)
        follow(read_settings(check_usable).settings)
        notices.tell(tr("Mended. What was wrong is still in the file, as a comment"))

    if notices.dialog:
        notices.tell(f"In the settings file, {faults[0]}")
        return
    body = [str(fault)[0].upper() + str(fault)[1:] for fault in faults[:MOST_SHOWN]]
    if len(faults) > MOST_SHOWN:
        body.append(tr("And {count} more.", count=len(faults) - MOST_SHOWN))
    choices = [Choice("enter", tr("Open the settings"), open_settings)]
    if faults[0].lines:
        choices.append(Choice("", tr("Mend the file"), mend))
    choices.append(Choice("escape", tr("Not now"), lambda: None))
    notices.ask(Invitation(tr("Slips in the settings file"), body, choices))
