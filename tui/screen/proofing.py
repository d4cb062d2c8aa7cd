"""Doubtful words: underlining them between keys, and going back to mend them."""

import threading
import time
from collections.abc import Callable
from typing import NamedTuple

from core.checking.doubts import Change, shift_doubts
from core.proofreader import Proofreader
from core.session import Session
from models.errors import ForewordError
from models.text.line_ends import Span
from tui.screen.suggester import Suggester
from tui.screen.text.buffer import Buffer, Caret

PAUSE_SECONDS = 0.4  # without a key, before what is in view is checked
STRETCH = 600  # characters searched at a time, backwards
FARTHEST = 6000  # that one key searches


class _View(NamedTuple):
    """The span that is on the screen, of one version of the text."""

    version: int
    start: int
    end: int


class _DueCheck(NamedTuple):
    time: float
    view: _View
    text: str
    redraw: Callable[[], object]


class _Findings(NamedTuple):
    """The doubtful words of an excerpt."""

    start: int
    excerpt: str
    length: int  # of the whole document then
    doubts: list[Span]


class _WayBack(NamedTuple):
    """Where the user was before going back to a doubtful word."""

    caret: Caret
    from_end: int  # characters between it and the end of the text


class Proofer:
    """Underlines one document's doubtful words, and takes the cursor to them and back."""

    def __init__(self, session: Session, buffer: Buffer, suggester: Suggester) -> None:
        self._session = session
        self._buffer = buffer
        self._suggester = suggester
        self._proofreader = Proofreader(session)
        self._findings = _Findings(start=0, excerpt="", length=0, doubts=[])
        self._view: _View | None = None  # that was last asked about
        self._due: _DueCheck | None = None
        self._is_waiting = False
        self._way_back: _WayBack | None = None

    def underlined(self, start: int, end: int, redraw: Callable[[], object]) -> list[Span]:
        """The doubts known so far in a span. If they may be stale, `redraw` is called later."""
        buffer = self._buffer
        view = _View(buffer.version, start, end)
        if view != self._view:
            self._view = view
            self._due = _DueCheck(time.monotonic() + PAUSE_SECONDS, view, buffer.text, redraw)
            if not self._is_waiting:  # a thread for each key would delay its paint
                self._is_waiting = True
                threading.Thread(target=self._check_when_due, daemon=True).start()
        doubts = self._shifted_doubts()
        if buffer.caret.space_owed:  # so the word before the cursor is finished
            return doubts
        return [(first, last) for first, last in doubts if not first < buffer.cursor <= last]

    def refresh(self) -> None:
        """Check again, though the text is the same."""
        self._view = None

    def stop(self) -> None:
        """Give up any check that is due or under way."""
        self._due = None
        self._view = None

    def go_back(self) -> None:
        """Go to the last doubtful word before the cursor, and list its replacements."""
        buffer = self._buffer
        end = buffer.cursor
        if self._suggester.lists(self._session.replacements):  # this one is being passed over
            end -= len(self._suggester.offer().prefix)
        nearest = max(end - FARTHEST, 0)
        for stop in range(end, nearest, -STRETCH):
            found = list(self._proofreader.doubts(buffer.text, max(stop - STRETCH, 0), stop))
            if found:
                self._leave_for(found[-1].end)
                self._suggester.list_instead(self._session.replacements)
                return
        if language := self._proofreader.unchecked_language(buffer.text, buffer.cursor):
            raise ForewordError(f"{language.name} has no spelling check")
        if nearest:
            self._leave_for(nearest)
        raise ForewordError(f"No doubtful word {'so far: try again' if nearest else 'before this'}")

    def come_back(self) -> None:
        """Return to where the user was. What they have mended since lies before that."""
        if self._way_back is None:
            raise ForewordError("You have not gone back to a doubtful word")
        caret, from_end = self._way_back
        self._way_back = None
        buffer = self._buffer
        buffer.move(len(buffer.text) - from_end)
        if caret.pending and not caret.pending.typed:
            pending = caret.pending._replace(start=buffer.cursor)
            buffer.caret = buffer.caret._replace(space_owed=True, pending=pending)

    def _leave_for(self, offset: int) -> None:
        buffer = self._buffer
        from_end = len(buffer.text) - buffer.cursor
        # A way back that the user has since written past is of no more use.
        if self._way_back is None or from_end <= self._way_back.from_end:
            self._way_back = _WayBack(buffer.caret, from_end)
        buffer.move(offset)

    def _check_when_due(self) -> None:
        while due := self._due:  # each key puts it off
            wait = due.time - time.monotonic()
            if wait <= 0:
                break
            time.sleep(wait)
        self._is_waiting = False
        if due := self._due:
            self._check(due)

    def _check(self, due: _DueCheck) -> None:
        def is_stale() -> bool:
            return due.view != self._view

        _, start, end = due.view
        words = self._proofreader.doubts(due.text, start, end, is_stale)
        doubts = [(word.start, word.end) for word in words]
        if is_stale():
            return
        earlier = self._findings.doubts
        self._findings = _Findings(start, due.text[start:end], len(due.text), doubts)
        if doubts or earlier:
            due.redraw()

    def _shifted_doubts(self) -> list[Span]:
        """The doubts of the last check, where the edits since then have put them."""
        findings = self._findings
        if not findings.doubts:
            return []
        text = self._buffer.text
        start = findings.start
        end = start + len(findings.excerpt) + len(text) - findings.length
        excerpt = text[start : max(end, start)]
        if excerpt == findings.excerpt:
            return findings.doubts
        change = Change.between(findings.excerpt, excerpt, start)
        doubts = shift_doubts(findings.doubts, change, text)
        if self._findings is findings:  # or the check's thread has newer ones
            self._findings = _Findings(start, excerpt, len(text), doubts)
        return doubts
