"""Underlining the doubtful words that are in view. They are looked for between keys."""

import threading
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

from core.checking.doubts import Change, shift_doubts
from core.checking.markup import Markup
from core.proofreader import Proofreader
from core.suggestion import Doubt
from models.text.line_ends import Span
from tui.screen.text.buffer import Buffer

PAUSE_SECONDS = 0.4  # without a key, before what is in view is checked
LONG_PAUSE_SECONDS = 1.6  # more, before the large model is asked, since typing needs it first
Filter = Callable[[Iterator[Doubt], str], Iterator[Doubt]]  # of some doubts, given their text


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


class Underliner:
    """Keeps one document's underlines in step with its edits."""

    def __init__(
        self,
        proofreader: Proofreader,
        buffer: Buffer,
        markup: Callable[[], Markup],
        not_ignored: Filter,
    ) -> None:
        self._proofreader, self._buffer = proofreader, buffer
        self._markup, self._not_ignored = markup, not_ignored
        self._findings = _Findings(start=0, excerpt="", length=0, doubts=[])
        self._view: _View | None = None  # that was last asked about
        self._due: _DueCheck | None = None
        self._is_waiting = False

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

    def refresh(self) -> None:
        """Check again, though the text is the same."""
        self._view = None

    def stop(self) -> None:
        """Give up any check that is due or under way."""
        self._due = None
        self._view = None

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
