"""Find, replace and go to line."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from core.learning.origins import FOREIGN, TYPED
from models.errors import ForewordError
from tui.editor.dialog import Choice, Dialog, Prompt
from tui.editor.text import motions
from tui.editor.text.limits import check_size

if TYPE_CHECKING:
    from tui.editor.editor import Editor


def _pattern(sought: str) -> re.Pattern[str]:
    """The text itself, in any case unless it has a capital, with either apostrophe."""
    literal = re.sub("['’]", "['’]", re.escape(sought))
    return re.compile(literal, re.IGNORECASE if sought == sought.lower() else 0)


def find(editor: Editor) -> None:
    def answer(sought: str) -> None:
        editor.sought = sought
        if sought:
            find_next(editor)

    editor.dialog = Prompt("Find", answer, editor.sought)


def find_next(editor: Editor) -> None:
    if not editor.sought:
        find(editor)
        return
    buffer, pattern = editor.buffer, _pattern(editor.sought)
    found = pattern.search(buffer.text, buffer.selection[1]) or pattern.search(buffer.text)
    if not found:
        raise ForewordError(f"“{editor.sought}” was not found")
    buffer.select(*found.span())
    editor.message = f"Found. Esc {editor.keymap.actions['find_next'].menu_key} finds the next"


def replace(editor: Editor) -> None:
    def ask_with(sought: str) -> None:
        editor.sought = sought
        if sought:
            editor.dialog = Prompt(
                f"Replace “{sought}” with", lambda new: _offer(editor, new, 0, 0)
            )

    editor.dialog = Prompt("Replace", ask_with, editor.sought)


def _offer(editor: Editor, new: str, offset: int, done: int) -> None:
    """Ask about the first match from `offset` on."""
    buffer, pattern = editor.buffer, _pattern(editor.sought)
    found = pattern.search(buffer.text, offset)
    if not found:
        editor.message = (
            f"{done:,} replaced" if offset or done else f"“{editor.sought}” was not found"
        )
        return
    start, end = found.span()

    def origins_for(match: re.Match[str]) -> bytes:
        """What replaces the user's own words is their own too."""
        is_own = FOREIGN not in buffer.origins[slice(*match.span())] and not editor.learner.paused
        return (TYPED if is_own else FOREIGN) * len(new)

    def this_one() -> None:
        buffer.replace(start, end, new, origins=origins_for(found))
        _offer(editor, new, start + len(new), done + 1)

    def the_rest() -> None:
        matches = list(pattern.finditer(buffer.text, start))
        check_size(len(matches) * len(new), "Not replaced")
        texts, origins, last = [], bytearray(), start
        for match in matches:
            texts += [buffer.text[last : match.start()], new]
            origins += buffer.origins[last : match.start()] + origins_for(match)
            last = match.end()
        buffer.replace(start, last, "".join(texts), origins=bytes(origins))
        editor.message = f"{done + len(matches):,} replaced"

    buffer.select(start, end)
    choices = [
        Choice("y", "Yes", this_one),
        Choice("n", "No", lambda: _offer(editor, new, end, done)),
        Choice("a", "All the rest", the_rest),
    ]
    editor.dialog = Dialog(f"Replace with “{new}”?", choices=choices)


def go_to_line(editor: Editor) -> None:
    def answer(number: str) -> None:
        if not re.fullmatch(r"\s*0*[1-9]\d{0,11}\s*", number):
            raise ForewordError(f"“{number}” is not a line number")
        editor.buffer.move(motions.start_of_line(editor.buffer.text, int(number)))

    editor.dialog = Prompt("Go to line", answer)
