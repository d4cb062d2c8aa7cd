"""Doubtful words: underlining them between keys, and going back to mend them."""

import threading
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from core.editing.place import changed_span
from core.proofreader import Proofreader
from core.session import Session
from models.errors import ForewordError
from tui.screen.suggester import Suggester
from tui.screen.text.buffer import Buffer, Caret

PAUSE_SECONDS = 0.4  # without a key, before what is in view is checked
STRETCH = 600  # characters searched at a time, backwards
FARTHEST = 6000  # that one key searches

Span = tuple[int, int]


class _Checked(NamedTuple):
    start: int
    text: str  # from there
    length: int  # of the whole document then
    spans: list[Span]


class Proofer:
    def __init__(self, session: Session, buffer: Buffer, suggester: Suggester) -> None:
        self._session, self._buffer, self._suggester = session, buffer, suggester
        self._proofreader = Proofreader(session)
        self._checked = _Checked(0, "", 0, [])
        self._asked: object = None
        self._due: tuple[float, Callable[[], None]] | None = None  # a time, and the check for then
        self._is_waiting = False
        self._left: tuple[int, Caret] | None = None  # the text's length then, and the caret

    def underlined(self, start: int, end: int, redraw: Callable[[], object]) -> list[Span]:
        """What is known so far of a span. If that may be stale, `redraw` is called later."""
        buffer = self._buffer
        if (asked := (buffer.version, start, end)) != self._asked:
            self._asked = asked
            check = partial(self._check, asked, buffer.text, start, end, redraw)
            self._due = time.monotonic() + PAUSE_SECONDS, check
            if not self._is_waiting:  # a thread for each key would delay its paint
                self._is_waiting = True
                threading.Thread(target=self._check_when_due, daemon=True).start()
        is_typing = not buffer.caret.space_owed
        return [s for s in self._moved() if not (is_typing and s[0] < buffer.cursor <= s[1])]

    def refresh(self) -> None:
        """Check again, though the text is the same."""
        self._asked = None

    def stop(self) -> None:
        self._due = self._asked = None

    def go_back(self) -> None:
        """To the last doubtful word before the cursor, with its replacements listed."""
        buffer = self._buffer
        end = buffer.cursor
        if self._suggester.lists(self._session.replacements):  # this one is being passed over
            end -= len(self._suggester.offer().prefix)
        nearest = max(end - FARTHEST, 0)
        for stop in range(end, nearest, -STRETCH):
            if found := list(self._proofreader.doubts(buffer.text, max(stop - STRETCH, 0), stop)):
                self._leave_for(found[-1].end)
                self._suggester.list_instead(self._session.replacements)
                return
        if language := self._proofreader.unchecked_language(buffer.text, buffer.cursor):
            raise ForewordError(f"{language.name} has no spelling check")
        if nearest:
            self._leave_for(nearest)
        raise ForewordError(f"No doubtful word {'so far: try again' if nearest else 'before this'}")

    def come_back(self) -> None:
        """To where the user was. What they mended since lies before that."""
        if self._left is None:
            raise ForewordError("You have not gone back to a doubtful word")
        (length, caret), buffer, self._left = self._left, self._buffer, None
        shift = len(buffer.text) - length
        buffer.move(caret.cursor + shift)
        if caret.pending and not caret.pending.typed:
            pending = caret.pending._replace(start=buffer.cursor)
            buffer.caret = buffer.caret._replace(space_owed=True, pending=pending)

    def _leave_for(self, offset: int) -> None:
        buffer = self._buffer
        # A way back that the user has since written past is of no more use.
        if (
            self._left is None
            or len(buffer.text) - buffer.cursor <= self._left[0] - self._left[1].cursor
        ):
            self._left = len(buffer.text), buffer.caret
        buffer.move(offset)

    def _check_when_due(self) -> None:
        while (due := self._due) and (wait := due[0] - time.monotonic()) > 0:
            time.sleep(wait)
        self._is_waiting = False
        if due := self._due:
            due[1]()

    def _check(
        self, asked: object, text: str, start: int, end: int, redraw: Callable[[], object]
    ) -> None:
        spans = [
            (w.start, w.end)
            for w in self._proofreader.doubts(text, start, end, lambda: asked != self._asked)
        ]
        if asked == self._asked:
            had_spans = self._checked.spans
            self._checked = _Checked(start, text[start:end], len(text), spans)
            if spans or had_spans:
                redraw()

    def _moved(self) -> list[Span]:
        """The spans of the last check, where they are now, but for any that an edit has touched."""
        start, old, length, spans = checked = self._checked
        if not spans:
            return []
        shift = len(self._buffer.text) - length
        new = self._buffer.text[start : max(start + len(old) + shift, start)]
        if new != old:
            first, last = (start + offset for offset in changed_span(old, new))
            later = [(a + shift, b + shift) for a, b in spans if a >= first and a + shift >= last]
            spans = [span for span in spans if span[1] <= first] + later
            if self._checked is checked:
                self._checked = _Checked(start, new, length + shift, spans)
        return spans
