"""The on-screen keyboard at work: which keys it has now, and what choosing one does."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from core.session import Session
from core.switches.chances import Chances
from core.switches.colours import Colours
from core.switches.grid import Grid, Spot, Timing
from core.switches.layout import SHIFT, Key, Rows, prompt_rows
from core.switches.pointer import Cell, Pointer
from core.switches.presses import Presses
from core.user.settings import Settings, settings_error
from tui.screen.dialog import Dialog, Prompt
from tui.screen.keymap import Keymap, checked_key
from tui.screen.notices import Notices
from tui.screen.open_document import OpenDocument

MOUSE_BUTTONS = ("mouse1", "mouse2", "mouse3")
POINTER_DWELL_MS = 1000  # where there is no other way to choose
PAGE_ROWS, ACROSS = 8, 4  # of choices
NEXT_PAGE = "next page"


class Host(Protocol):
    session: Session
    document: OpenDocument
    notices: Notices
    keymap: Keymap

    def keyboard(self) -> Rows: ...
    def enter(self, key: str, character: str | None, action: str | None) -> None: ...
    def perform(self, action: Callable[[], object]) -> None: ...


@dataclass(frozen=True)
class Pick:
    """What a click on a key runs. It must not close an open question, as other clicks do."""

    spot: Spot
    switches: "Switches" = field(compare=False)

    def __call__(self, cell: Cell = (0, 0)) -> None:
        if self.switches.pointer.click(self.spot, cell, self.switches.clock()):
            self.switches.choose(self.spot)


class Switches:
    def __init__(self, host: Host, settings: Settings) -> None:
        self._host, self._settings = host, settings
        self.clock: Callable[[], float] = time.monotonic
        self.keys = [
            key if key in MOUSE_BUTTONS else checked_key(key, "switch_keys")
            for key in settings.switch_keys
            if settings.switches != "pointer"
        ]
        if len(self.keys) == 1 and (settings.switches == "colours" or not settings.step_ms):
            raise settings_error("one switch needs the grid, and a step_ms above 0")
        self.is_shifted = False
        self._chances, self._page = Chances(), 0
        self._state: object = None
        self._rows: Rows = []
        self._scanner: Grid | Colours | None = None
        dwell_ms = settings.dwell_ms or (POINTER_DWELL_MS if settings.switches == "pointer" else 0)
        self._presses = Presses(settings.bounce_ms / 1000)
        self.pointer = Pointer(dwell_ms / 1000, settings.bounce_ms / 1000)

    def board(self) -> tuple[Rows, Grid | Colours | None]:
        """The keys, and the scan of them, which starts again whenever they or the text change."""
        dialog, buffer = self._host.notices.dialog, self._host.document.buffer
        rows = self._dialog_rows(dialog) if dialog else self._host.keyboard()
        if (state := (rows, id(buffer), buffer.version, buffer.caret)) != self._state:
            self._state, self._rows, self._scanner = state, rows, self._new_scanner(rows, dialog)
        return self._rows, self._scanner

    def press(self, key: str, character: str | None, when: float) -> bool:
        """Says whether the key is a switch."""
        names = ("space" if character == " " else key, character)
        if (name := next((each for each in self.keys if each in names), None)) is None:
            return False
        self._act_on(self._presses.key(name, when, can_repeat=name not in MOUSE_BUTTONS))
        return True

    def tick(self) -> bool:
        """Move on with the time, and say whether anything has changed. Call this often."""
        now = self.clock()
        if pressed := self._presses.tick(now):
            self._act_on(pressed)
            return True
        if spot := self.pointer.tick(now):
            self.choose(spot)
            return True
        return bool(self._scanner and not self._presses.is_in_doubt and self._scanner.tick(now))

    def choose(self, spot: Spot) -> None:
        host, (y, x), rows = self._host, spot, self.board()[0]
        if y >= len(rows) or x >= len(rows[y]):
            return
        name, dialog, self._state = rows[y][x].name, host.notices.dialog, None
        is_shifted, self.is_shifted = self.is_shifted, name == SHIFT and not self.is_shifted
        self._page = self._page + 1 if name == NEXT_PAGE else 0
        if dialog and name.startswith("choice "):
            host.perform(dialog.choices[int(name.split()[1])].run)
        elif not name[1:]:
            is_capital = is_shifted != (not dialog and self._starts_sentence())
            letter = host.session.model.language.upper(name) if is_capital else name
            host.enter(letter, letter, None)
        elif name not in (SHIFT, NEXT_PAGE):
            host.enter(name, None, name if name in host.keymap.actions else None)

    def _act_on(self, pressed: list[str]) -> None:
        for name in pressed:
            scanner = self.board()[1]
            if scanner and (spot := scanner.press(self.keys.index(name), self.clock())):
                self.choose(spot)

    def _starts_sentence(self) -> bool:
        offer = self._host.document.suggester.offer()
        is_first = offer.starts_sentence and not offer.prefix
        return is_first and self._settings.sentence_capitals

    def _new_scanner(self, rows: Rows, dialog: Dialog | None) -> Grid | Colours | None:
        settings = self._settings
        if settings.switches == "colours":
            return Colours(
                self._chances.of(rows, None if dialog else self._host.document.suggester.offer())
            )
        seconds = settings.step_ms / 1000, settings.first_step_ms / 1000
        timing = Timing(*seconds, settings.row_rounds, settings.rest_rounds)
        return Grid([*map(len, rows)], timing, self.clock()) if self.keys else None

    def _dialog_rows(self, dialog: Dialog) -> Rows:
        if isinstance(dialog, Prompt):
            return prompt_rows(self._host.session.model.language)
        keys = [Key(f"choice {n}", c.label, dialog.is_list) for n, c in enumerate(dialog.choices)]
        across = 1 if dialog.is_list else ACROSS
        rows = [keys[first : first + across] for first in range(0, len(keys), across)]
        pages = [rows[first : first + PAGE_ROWS] for first in range(0, len(rows) or 1, PAGE_ROWS)]
        last = [Key("escape", "Close"), *[Key(NEXT_PAGE, "More")] * (len(pages) > 1)]
        if not keys and len(dialog.body) > 1:
            last += [Key("pagedown", "Down"), Key("pageup", "Up")]
        return [*pages[self._page % len(pages)], last]
