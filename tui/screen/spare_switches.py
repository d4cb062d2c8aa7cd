"""Switches and keys that are given to the call for help, a quick reply or a phrase."""

from core.switches.presses import LONGEST_REPEAT_DELAY
from core.user.settings import Settings
from models.errors import ForewordError
from tui.screen.repeats import RepeatDetector
from tui.screen.switching import checked_switch, switch_keys


class SpareSwitches:
    """Counts each once, however it bounces and however long it is held."""

    def __init__(self, settings: Settings) -> None:
        """Raises an error if one could not work."""
        given = settings.spare_switches.items()
        self._texts = {checked_switch(key, "spare_switches"): text for key, text in given}
        for key in ("escape", *switch_keys(settings)):
            if key in self._texts:
                raise ForewordError(f'spare_switches has "{key}", which is not spare')
        self._repeats = RepeatDetector()

    def text_of(self, key: str, character: str | None) -> str | None:
        """What a key is to say, or the name of its reply, if it is a spare switch."""
        return self._texts.get(key) or self._texts.get(character or "")

    def is_repeat(self, key: str, when: float) -> bool:
        """Note a press, and say whether it may belong to the last."""
        return self._repeats.is_repeat(key, when, int(1000 * LONGEST_REPEAT_DELAY))
