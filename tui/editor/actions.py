"""Everything that the editor can do, in one table, apart from how keys reach it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from operator import methodcaller
from typing import TYPE_CHECKING

from tui.editor import menus, search
from tui.editor.files import opening, saving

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
    "phrase": Action("Phrase", "0", ("insert",), lambda e: e.take_phrase()),
    "undo": Action("Undo", "u", ("f6", "ctrl+z"), lambda e: e.buffer.undo()),
    "redo": Action("Redo", "y", ("ctrl+y",), lambda e: e.buffer.redo()),
    "delete_word": Action(
        "Delete word", "w", ("f10", "ctrl+w"), lambda e: e.composer.delete_word()
    ),
    "speak": Action("Speak", "k", ("f11",), lambda e: e.speak()),
    "save": Action("Save", "s", ("f7", "ctrl+s"), saving.save),
    "save_as": Action("Save as", "a", (), saving.save_as),
    "open": Action("Open", "o", ("ctrl+o",), opening.open_document),
    "new": Action("New", "n", ("ctrl+n",), opening.new_document),
    "recover": Action("Unsaved text", "8", (), opening.choose_rescue),
    "find": Action("Find", "f", ("ctrl+f",), search.find),
    "find_next": Action("Find next", "g", ("ctrl+g",), search.find_next),
    "replace": Action("Replace", "r", ("ctrl+r",), search.replace),
    "go_to_line": Action("Go to line", "l", ("ctrl+l",), search.go_to_line),
    "select": Action("Select", "e", (), lambda e: e.toggle_selecting()),
    "select_all": Action(
        "Select all", "z", ("ctrl+a",), lambda e: e.buffer.select(0, len(e.buffer.text))
    ),
    "cut": Action("Cut", "x", ("ctrl+x",), lambda e: e.clipboard.cut(e.buffer)),
    "copy": Action("Copy", "c", ("ctrl+c",), lambda e: e.copy()),
    "paste": Action("Paste", "v", ("ctrl+v",), lambda e: e.paste_clipboard()),
    "word_left": Action("Word left", ",", (), methodcaller("move", "ctrl+left")),
    "word_right": Action("Word right", ".", (), methodcaller("move", "ctrl+right")),
    "top": Action("To the top", "[", (), methodcaller("move", "ctrl+home")),
    "bottom": Action("To the end", "]", (), methodcaller("move", "ctrl+end")),
    "type_tab": Action("Type a tab", "t", ("ctrl+t",), lambda e: e.composer.type("\t")),
    "type_number": Action("Type a number", "9", (), menus.ask_for_number),
    "scores": Action("Scores", "i", ("f8",), lambda e: e.toggle_scores()),
    "safe_mode": Action("Safe mode", "m", ("f9",), lambda e: e.toggle_safe_mode()),
    "private": Action("Private", "p", (), lambda e: e.toggle_private()),
    "block": Action("Block a word", "b", (), menus.choose_word_to_block),
    "add_word": Action("Add a word", "+", (), menus.ask_for_word),
    "neural": Action("Neural mode", "d", (), lambda e: e.toggle_neural()),
    "style": Action("Pin a style", "j", (), menus.choose_style),
    "help": Action("Help", "h", ("f12",), menus.show_help),
    "quit": Action("Quit", "q", ("ctrl+q",), lambda e: saving.leave_document(e, e.quit)),
    "menu": Action("Menu", "", ("escape",), menus.show_menu),
}
