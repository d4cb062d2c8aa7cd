"""One open document: its text, where each character came from, and its doubtful words."""

from pathlib import Path

from lsprotocol import types

from core.edit_planner import EditPlanner
from core.editing.place import Place, changed_span
from core.learner import Learner
from core.learning.origins import FOREIGN, TYPED, Span
from core.offer import Offer
from core.proofreader import Proofreader
from core.session import Session
from core.suggestion import Suggestion
from models.text.fences import fence_after
from models.text.tokens import MASK, line_start
from tui.lsp import markup as markups
from tui.lsp.positions import Positions

CHECKED_AT_OPENING = 50_000  # characters; further on, only what is edited is checked
RECHECKED = 200  # characters either side of an edit


class ServedDocument:
    def __init__(
        self, session: Session, text: str, path: Path | None, markup: markups.Markup, encoding: str
    ) -> None:
        self.session, self.text, self.path, self._markup = session, text, path, markup
        self.learner, self.planner = Learner(session, text, path), EditPlanner(session, path)
        self._proofreader = Proofreader(session)
        self.positions, self.origins = Positions(encoding), self.learner.origins
        self.doubts: list[Span] = []
        self.unchecked: list[Span] = [(0, min(len(text), CHECKED_AT_OPENING))]
        self.cursor = -1  # after the last key, if the last change was one
        self._offered: list[tuple[Offer, Suggestion]] = []
        self._fenced = 0, ""  # the start of a line, and the fence that is open there

    def place(self, position: types.Position) -> Place:
        return Place(self.text, self.positions.offset(self.text, position))

    def range(self, start: int, end: int) -> types.Range:
        return self.positions.range(self.text, start, end)

    def note_offered(self, offer: Offer, suggestions: list[Suggestion]) -> None:
        """A client does not say when it takes one, so a change is recognised by its text."""
        self._offered = [(offer, each) for each in suggestions] + self._offered[:20]

    def change(self, change: types.TextDocumentContentChangeEvent) -> None:
        old, new = self.text, change.text
        if isinstance(change, types.TextDocumentContentChangePartial):
            start, end = sorted(
                self.place(at).cursor for at in (change.range.start, change.range.end)
            )
        else:
            start, end = 0, len(old)
        # Some clients send a whole line, or all the text, for one key.
        first, last = changed_span(old[start:end], new)
        start, end, new = start + first, end - (len(new) - last), new[first:last]
        self.positions.hold_before(old, start)
        self.text = "".join((old[:start], new, old[end:]))
        if start <= self._fenced[0]:
            self._fenced = 0, ""
        is_key = len(new.strip()) <= 1
        is_own = (is_key or self._was_taken(start, start + len(new))) and not self.is_code(
            start + len(new)
        )
        self.origins[start:end] = (
            TYPED if is_own and not self.session.policy.private else FOREIGN
        ) * len(new)
        self.cursor = start + len(new) if is_key else -1
        self._shift(start, end, len(new) - (end - start))

    def is_code(self, offset: int) -> bool:
        """Whether what is typed here goes on with code."""
        start = line_start(self.text, offset)
        fence = self._fence_at(start)
        # With a letter after it, so that what has just been closed is told from what is open.
        first = max(offset - 2 * markups.REACH, 0)
        text, at = self.text[first:offset] + "x", offset - first
        spans = markups.code_spans(self._markup, text, max(start - first, 0), at + 1, fence)
        return any(a <= at < b for a, b in spans)

    def find_doubts(self, text: str, start: int, end: int) -> list[Span]:
        """It changes nothing, so any thread may; and it stops once the text has changed."""
        first, last = (
            line_start(text, max(start - 2 * RECHECKED, 0)),
            min(end + 2 * RECHECKED, len(text)),
        )
        letters = list(text[first:last])
        fence = fence_after(text, 0, first)
        for a, b in markups.code_spans(self._markup, text, first, last, fence):
            for at in range(max(a, first) - first, min(b, last) - first):
                letters[at] = letters[at] if letters[at].isspace() else MASK
        found = self._proofreader.doubts(
            "".join(letters), start - first, end - first, lambda: text is not self.text
        )
        return [(first + word.start, first + word.end) for word in found]

    def _fence_at(self, start: int) -> str:
        """For a line. It reads on from a little way back, where typing here changes nothing."""
        behind = self.text.rfind("\n", 0, max(start - RECHECKED, 0)) + 1
        known, fence = self._fenced if self._fenced[0] <= behind else (0, "")
        self._fenced = behind, fence_after(self.text, known, behind, fence)
        return fence_after(self.text, behind, start, self._fenced[1])

    def _was_taken(self, start: int, end: int) -> bool:
        for offer, suggestion in self._offered:
            word, size = suggestion.text, len(suggestion.text)
            near = self.text[max(end - size - 1, 0) : start + size + 1]
            if word in near and len(self.text[start:end].strip()) <= size:
                self.session.note_taken(offer, suggestion)
                return not suggestion.is_expansion
        return False

    def _shift(self, start: int, end: int, shift: int) -> None:
        def moved(offset: int) -> int:
            return offset if offset <= start else max(offset + shift, start)

        self.doubts = [(moved(a), moved(b)) for a, b in self.doubts if b < start or a > end]
        first, last = (
            max(start - RECHECKED, 0),
            min(end + shift + RECHECKED, start + CHECKED_AT_OPENING),
        )
        others = []
        for a, b in ((moved(a), moved(b)) for a, b in self.unchecked):
            if a <= last and first <= b and b - a < 10 * RECHECKED:
                first, last = min(a, first), max(b, last)
            else:
                others.append((a, b))
        self.unchecked = [(first, last), *others]
