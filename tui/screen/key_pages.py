"""Which keys the on-screen keyboard has now."""

from typing import Protocol

from core.switches import layout
from core.switches.layout import END_CALL, GO_ON, LETTERS, PAUSE, SHIFT, SYMBOLS, Rows, ScreenKey
from core.translation import tr
from models.language import Language
from tui.screen.dialog import Prompt
from tui.screen.dialog_keys import NEXT_PAGE, dialog_rows
from tui.screen.notices import Notices
from tui.screen.services import Services

STAY_ON_SYMBOLS = (SYMBOLS, PAUSE, "backspace", "left", "right", "up", "down", *layout.DIGITS)


class PagesHost(Protocol):
    """The mode whose keys they are."""

    services: Services
    notices: Notices

    @property
    def language(self) -> Language: ...
    def keyboard(self) -> Rows: ...
    def help_keys(self) -> list[ScreenKey]: ...


class KeyPages:
    """The letters, the symbols, a question's choices or the call's keys; and the help row."""

    def __init__(self, host: PagesHost, *, can_pause: bool) -> None:
        self._host, self._can_pause = host, can_pause
        self.is_shifted = False
        self.is_paused = False  # so that a pointer can look around
        self._wants_symbols = False
        self._is_ending_call = False
        self._page = 0  # of a question's choices

    @property
    def is_main(self) -> bool:
        """Whether the keys are those for writing, with the listed words."""
        host = self._host
        return not (host.notices.dialog or host.services.call.sign or self._wants_symbols)

    def rows(self) -> Rows:
        """The keys."""
        label = tr("Go on") if self.is_paused else tr("Pause")
        pause = [ScreenKey(PAUSE, label)] if self._can_pause else []
        return [*self._own_rows(), self._host.help_keys() + pause]

    def turn(self, name: str) -> bool:
        """Follow the choice of a key, and say whether all that it does is done."""
        self.is_shifted = name == SHIFT and not self.is_shifted
        if name == PAUSE:
            self.is_paused = not self.is_paused
        self._is_ending_call = name == END_CALL
        self._wants_symbols = name == SYMBOLS or (self._wants_symbols and name in STAY_ON_SYMBOLS)
        if name != PAUSE:
            self._page = self._page + 1 if name == NEXT_PAGE else 0
        return name in (SHIFT, PAUSE, SYMBOLS, LETTERS, NEXT_PAGE, GO_ON, END_CALL)

    def _own_rows(self) -> Rows:
        host = self._host
        dialog, call = host.notices.dialog, host.services.call
        self._is_ending_call &= call.is_sounding
        if call.sign and not dialog:
            return layout.call_rows(is_sounding=call.is_sounding, is_ending=self._is_ending_call)
        if self._wants_symbols and (dialog is None or isinstance(dialog, Prompt)):
            return layout.symbol_rows(host.language)
        return dialog_rows(dialog, host.language, self._page) if dialog else host.keyboard()
