"""The keys that move the cursor. With Shift they select."""

from collections.abc import Callable

from tui.screen.text import motions
from tui.screen.text.viewport import Viewport

_TARGETS: dict[str, Callable[[Viewport], int]] = {
    "left": lambda view: motions.left(view.buffer.text, view.buffer.cursor),
    "right": lambda view: motions.right(view.buffer.text, view.buffer.cursor),
    "ctrl+left": lambda view: motions.word_left(view.buffer.text, view.buffer.cursor),
    "ctrl+right": lambda view: motions.word_right(view.buffer.text, view.buffer.cursor),
    "home": Viewport.row_start,
    "end": Viewport.row_end,
    "ctrl+home": lambda view: 0,
    "ctrl+end": lambda view: len(view.buffer.text),
}


def move(view: Viewport, key: str, *, select: bool = False) -> bool:
    """Carry out `key` if it is a movement, and say whether it was."""
    select = select or "shift+" in key
    key = key.replace("shift+", "")
    page = max(view.height - 1, 1)
    rows = {"up": -1, "down": 1, "pageup": -page, "pagedown": page}.get(key)
    start, end = view.buffer.selection
    if rows:
        view.move_rows(rows, select=select)
    elif key in ("left", "right") and start != end and not select:
        view.buffer.move(start if key == "left" else end)
    elif key in _TARGETS:
        view.buffer.move(_TARGETS[key](view), select=select)
    else:
        return False
    return True
