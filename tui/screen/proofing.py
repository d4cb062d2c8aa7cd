"""Doubtful words: underlining them between keys, and going back to mend them."""

import threading
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from core.checking.doubts import Change, shift_doubts
from core.checking.markup import Markup
from core.proofreader import Proofreader
from core.session import Session
from core.suggestion import Doubt
from models.errors import ForewordError
from models.text.line_ends import Span
from tui.screen.suggester import Lister, Suggester
from tui.screen.text.buffer import Buffer, Caret

PAUSE_SECONDS = 0.4  # without a key, before what is in view is checked
LONG_PAUSE_SECONDS = 1.6  # more, before the large model is asked, since typing needs it first
FIRST_STRETCH = 600  # characters searched backwards at first; each further stretch is longer
FARTHEST = 20_000  # that one key searches, in each direction
RECOGNISED_BY = 30  # characters before an ignored word, by which it is known again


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
    doubts: list[Doubt]


class _WayBack(NamedTuple):
    """Where the user was before going back to a doubtful word."""

    caret: Caret
    from_end: int  # characters between it and the end of the text
    went_forward: bool


class Proofer:
    """Underlines one document's doubtful words, and takes the cursor to them and back."""

    def __init__(
        self, session: Session, buffer: Buffer, suggester: Suggester, markup: Callable[[], Markup]
    ) -> None:
        self._markup = markup
        self._session = session
        self._buffer = buffer
        self._suggester = suggester
        self._proofreader = Proofreader(session)
        self._findings = _Findings(start=0, excerpt="", length=0, doubts=[])
        self._view: _View | None = None  # that was last asked about
        self._due: _DueCheck | None = None
        self._is_waiting = False
        self._way_back: _WayBack | None = None
        self._ignored: set[str] = set()
        self._lister: Lister | None = None  # of the doubt that was last gone back to
        self._gone_to: Doubt | None = None
        self._goes_forward = False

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
        return [(doubt.start, doubt.end) for doubt in self._finished_doubts()]

    @property
    def has_underlines(self) -> bool:
        return bool(self._finished_doubts())

    @property
    def has_way_back(self) -> bool:
        return self._way_back is not None

    @property
    def listed_doubt(self) -> Doubt | None:
        """The doubt whose replacements are the list on show, if they are."""
        return self._gone_to if self._lister and self._suggester.lists(self._lister) else None

    def first_doubt(self, start: int, end: int) -> Doubt | None:
        """The first doubt that starts in a span."""
        return next(self._doubts(start, end), None)

    def ignore(self, doubt: Doubt) -> Callable[[], object]:
        """Mark a word no more in this place, and return a way to take that back."""
        key = _key_of(doubt, self._buffer.text)
        self._ignored.add(key)
        return partial(self._ignored.discard, key)

    def refuse_unchecked_language(self) -> None:
        """Raise an error if the language at the cursor has no check."""
        if language := self._proofreader.unchecked_language(self._buffer.text, self._buffer.cursor):
            raise ForewordError(f"{language.name} has no spelling check")

    def refresh(self) -> None:
        """Check again, though the text is the same."""
        self._view = None

    def stop(self) -> None:
        """Give up any check that is due or under way."""
        self._due = None
        self._view = None

    def go_to_doubt(self) -> None:
        """Go to the nearest doubt, and list its replacements. Asked again, it goes on that way."""
        buffer, passed = self._buffer, self.listed_doubt
        cursor = buffer.cursor
        before = after = None
        if not (passed and self._goes_forward):
            before = self._last_doubt(passed.start if passed else cursor)
        if not passed or self._goes_forward:
            reach = cursor - before.end if before else FARTHEST
            after = self.first_doubt(cursor, cursor + reach) if reach > 0 else None
        if doubt := after or before:
            self._goes_forward = doubt is after
            self._leave_for(doubt.end)
            self._gone_to = doubt
            self._lister = lambda place, count, earlier: self._session.replacements(
                place, doubt, count, earlier=earlier
            )
            self._suggester.list_instead(self._lister)
            return
        self.refuse_unchecked_language()
        if cursor > FARTHEST and not (passed and self._goes_forward):
            self._leave_for(cursor - FARTHEST)
            raise ForewordError("No doubtful word so far: try again")
        side = "after" if self._goes_forward else "before"
        raise ForewordError(f"No doubtful word {side if passed else 'near'} this")

    def come_back(self) -> None:
        """Return to where the user was. What they have mended since lies on one side of that."""
        if self._way_back is None:
            raise ForewordError("You have not gone back to a doubtful word")
        caret, from_end, went_forward = self._way_back
        self._way_back = None
        buffer = self._buffer
        buffer.move(caret.cursor if went_forward else len(buffer.text) - from_end)
        if caret.pending and not caret.pending.typed:
            pending = caret.pending._replace(start=buffer.cursor)
            buffer.caret = buffer.caret._replace(space_owed=True, pending=pending)

    def _leave_for(self, offset: int) -> None:
        buffer, way_back = self._buffer, self._way_back
        from_end = len(buffer.text) - buffer.cursor
        # A way back that the user has since written or moved past is of no more use.
        if way_back and way_back.went_forward:
            is_useful = buffer.cursor > way_back.caret.cursor and offset > way_back.caret.cursor
        else:
            is_useful = way_back is not None and from_end > way_back.from_end
        if not is_useful:
            self._way_back = _WayBack(buffer.caret, from_end, offset > buffer.cursor)
        buffer.move(offset)

    def _last_doubt(self, end: int) -> Doubt | None:
        """The last doubt that starts before an offset, and not too far before."""
        earliest, stretch = max(end - FARTHEST, 0), FIRST_STRETCH
        while end > earliest:
            start = max(end - stretch, earliest)
            if found := list(self._doubts(start, end)):
                return found[-1]
            end, stretch = start, 6 * stretch
        return None

    def _doubts(self, start: int, end: int) -> Iterator[Doubt]:
        text = self._buffer.text
        return self._not_ignored(self._proofreader.doubts(text, start, end, self._markup()), text)

    def _not_ignored(self, doubts: Iterator[Doubt], text: str) -> Iterator[Doubt]:
        return (doubt for doubt in doubts if _key_of(doubt, text) not in self._ignored)

    def _finished_doubts(self) -> list[Doubt]:
        """Those in view, but for a word that is still being typed."""
        buffer, doubts = self._buffer, self._shifted_doubts()
        if buffer.caret.space_owed:  # so the word before the cursor is finished
            return doubts
        return [doubt for doubt in doubts if not doubt.start < buffer.cursor <= doubt.end]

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
        self._underline(due, may_wait=False)
        if self._proofreader.has_second_opinion:
            time.sleep(LONG_PAUSE_SECONDS)
            self._underline(due, may_wait=True)

    def _underline(self, due: _DueCheck, *, may_wait: bool) -> None:
        def is_current(_offset: int = 0) -> bool:
            return due.view == self._view

        _, start, end = due.view
        found = self._proofreader.doubts(
            due.text, start, end, self._markup(), is_current, may_wait=may_wait
        )
        doubts = list(self._not_ignored(found, due.text)) if is_current() else []
        if not is_current():
            return
        earlier = self._findings.doubts
        self._findings = _Findings(start, due.text[start:end], len(due.text), doubts)
        if doubts or earlier:
            due.redraw()

    def _shifted_doubts(self) -> list[Doubt]:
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


def _key_of(doubt: Doubt, text: str) -> str:
    return text[max(doubt.start - RECOGNISED_BY, 0) : doubt.end]
