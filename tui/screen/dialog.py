"""A question, menu or prompt. It is plain state, so keys in a burst reach it in order."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from core.translation import tr
from tui.screen.text import movement
from tui.screen.text.buffer import Buffer
from tui.screen.text.composer import Composer
from tui.screen.text.viewport import Viewport
from tui.terminal.layouts import shortcut_key

CURRENT = "✓"  # beside the choice that is in force
LONGEST_PASTE = 10_000  # characters, into a prompt
UNWRAPPED = 1 << 20  # a width that no prompt's text reaches


@dataclass(frozen=True)
class Choice:
    """One answer to a dialog, and what it runs."""

    key: str
    label: str
    run: Callable[[], object]
    shortcut: str = ""  # the key that does the same outside the menu
    is_button: bool = False  # it is short, and stands with others in a row below a list


@dataclass
class Dialog:
    """A text with choices, each taken by its key, a click, or the arrows and Enter. Esc closes."""

    title: str
    body: Sequence[str] = ()
    choices: Sequence[Choice] = ()
    is_list: bool = False  # a choice a line, however long
    highlighted: int = 0
    rows: Sequence[range] = ()  # of the choices, as last laid out, for the arrows
    top: int = 0  # lines scrolled out of view
    page: int = 1  # lines in view
    follows: bool = False  # the view follows the highlight, unless a page key has moved it since
    on_close: Callable[[], object] = lambda: None  # when it is left with no choice made
    _ignored: Sequence[str] = ()
    _ignored_until: float = 0

    def ignore(self, keys: Sequence[str], seconds: float) -> None:
        """Take no notice of some keys for a time, as of a switch that may bounce."""
        self._ignored, self._ignored_until = keys, time.monotonic() + seconds

    def press(self, key: str, character: str | None) -> Callable[[], object] | None:
        """Handle a key, and return what to run if it settles the dialog."""
        is_ignored = key in self._ignored or character in self._ignored
        if is_ignored and time.monotonic() < self._ignored_until:
            return None
        if key == "escape" or (key == "enter" and not self.choices):
            return self.on_close
        if key == "enter":
            return self.choices[self.highlighted].run
        if key in ("pageup", "pagedown") or (key in ("up", "down") and not self.choices):
            lines = max(self.page - 1, 1) if key.startswith("page") else 1
            self.top += -lines if key.endswith("up") else lines
            self.follows = False
        elif key in ("left", "right", "tab", "up", "down") and self.choices:
            self.highlighted = self._neighbour(key)
            self.follows = True
        pressed = shortcut_key(character) if character else key
        return next((choice.run for choice in self.choices if choice.key == pressed), None)

    def paste(self, text: str) -> None:
        """Ignore pasted text, which must not be taken for keys."""

    def note_rows(self, rows: Sequence[range]) -> None:
        """Have the arrows follow the rows in which the choices have been laid out."""
        self.rows = rows

    def scroll_to_fit(self, lines: int, room: int, focus: int | None) -> None:
        """Keep the view within the lines, and on the line that has the `focus` if it follows."""
        self.page = room
        if focus is not None and self._keeps_focus_in_view():
            self.top = min(max(self.top, focus + 1 - room), focus)
        self.top = max(min(self.top, lines - room), 0)

    def _keeps_focus_in_view(self) -> bool:
        return self.follows

    def _neighbour(self, key: str) -> int:
        if key not in ("up", "down"):
            return (self.highlighted + (-1 if key == "left" else 1)) % len(self.choices)
        rows = self.rows or [range(index, index + 1) for index in range(len(self.choices))]
        y = next(y for y, row in enumerate(rows) if self.highlighted in row)
        row = rows[(y + (-1 if key == "up" else 1)) % len(rows)]
        return row[min(self.highlighted - rows[y].start, len(row) - 1)]


@dataclass
class Sign(Dialog):
    """Messages in large letters, for a listener. Its title says why, if speech failed."""

    texts: Sequence[str] = ()
    covered: Dialog | None = None  # the question that it came over
    held_until: float = 0  # on the monotonic clock; before then, typing goes on behind it
    shown_at: float = field(default_factory=time.monotonic)
    pages: int = 1  # as last laid out


@dataclass
class Menu(Dialog):
    """A page of the main menu. The keys that it shows beside its entries work while it is open."""

    unlisted: Mapping[str, Callable[[], object]] = field(default_factory=dict)  # by key

    def press(self, key: str, character: str | None) -> Callable[[], object] | None:
        unlisted = self.unlisted.get(shortcut_key(character)) if character else None
        return super().press(key, character) or unlisted


class KeyCatcher(Dialog):
    """Takes the next key or mouse button but Esc, whatever that would do otherwise."""

    def __init__(self, title: str, body: Sequence[str], answer: Callable[[str], object]) -> None:
        super().__init__(title, body)
        self.answer = answer


class Invitation(Dialog):
    """A question that nobody asked for. Enter accepts, Esc declines, and typing puts it off."""

    KEYS = ("enter", "escape", "left", "right")

    def press(self, key: str, character: str | None) -> Callable[[], object] | None:
        return self.choices[-1].run if key == "escape" else super().press(key, character)


class Prompt(Dialog):
    """Asks for one line. The text that it starts with is selected, so typing replaces it."""

    def __init__(
        self, title: str, answer: Callable[[str], object], text: str = "", body: Sequence[str] = ()
    ) -> None:
        self.field = Buffer(text)
        self.field.select(0, len(text))
        self._composer = Composer(self.field)
        self._view = Viewport(self.field)
        self._view.resize(UNWRAPPED, self._view.height)
        super().__init__(title, body, [Choice("enter", tr("OK"), lambda: answer(self.field.text))])

    def press(self, key: str, character: str | None) -> Callable[[], object] | None:
        if character:
            self._composer.type(character)
        elif key == "backspace":
            self._composer.backspace()
        elif key == "delete":
            self._composer.delete()
        elif not movement.move(self._view, key):
            return super().press(key, character)
        return None

    def paste(self, text: str) -> None:
        """Insert a text, on one line."""
        room = max(LONGEST_PASTE - len(self.field.text), 0)
        self._composer.insert(" ".join(text.splitlines())[:room])

    def _keeps_focus_in_view(self) -> bool:
        return self.follows or not self.is_list  # where there is no list, the focus is the field


class SearchList(Prompt):
    """A list that is narrowed by what is typed above it. `find` gives the choices for that."""

    def __init__(self, title: str, find: Callable[[str], list[Choice]], text: str = "") -> None:
        super().__init__(title, find, text)
        self.is_list = True
        self._find = find
        self._search()

    def press(self, key: str, character: str | None) -> Callable[[], object] | None:
        if key in ("up", "down", "pageup", "pagedown", "tab", "enter"):
            return Dialog.press(self, key, None) if self.choices else None
        before = self.field.text
        chosen = super().press(key, character)
        if self.field.text != before:
            self._search()
        return chosen

    def paste(self, text: str) -> None:
        super().paste(text)
        self._search()

    def _search(self) -> None:
        self.choices = self._find(self.field.text)
        self.highlighted, self.top, self.rows = 0, 0, ()
