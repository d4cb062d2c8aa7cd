"""Everything that the editor can do, in one table, apart from how keys reach it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from operator import methodcaller
from typing import TYPE_CHECKING

from tui.editor import menus
from tui.editor.files import dialogs as files

if TYPE_CHECKING:
    from tui.editor.editor import Editor


@dataclass(frozen=True)
class Action:
    label: str
    menu_key: str  # the single key that runs it after Esc
    keys: tuple[str, ...]
    run: Callable[[Editor], object]


ACTIONS = {
    "accept": Action("Accept", "", ("tab",), methodcaller("pick", 0)),
    **{
        f"pick_{n}": Action(f"Word {n}", str(n), (f"f{n}",), methodcaller("pick", n - 1))
        for n in range(1, 6)
    },
    "undo": Action("Undo", "u", ("f6", "ctrl+z"), lambda e: e.buffer.undo()),
    "redo": Action("Redo", "y", ("ctrl+y",), lambda e: e.buffer.redo()),
    "save": Action("Save", "s", ("f7", "ctrl+s"), files.save),
    "open": Action("Open", "o", ("ctrl+o",), files.open_another),
    "scores": Action("Scores", "i", ("f8",), lambda e: e.toggle_scores()),
    "safe_mode": Action("Safe mode", "m", ("f9",), lambda e: e.toggle_safe_mode()),
    "help": Action("Help", "h", ("f12",), menus.show_help),
    "quit": Action("Quit", "q", ("ctrl+q",), lambda e: files.leave_document(e, e.quit)),
    "menu": Action("Menu", "", ("escape",), menus.show_menu),
}
