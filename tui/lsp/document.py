"""One open document: its text, where each character came from, and its doubtful words."""

from pathlib import Path

from lsprotocol import types

from core.checking.doubts import Change, shift_doubts
from core.checking.markup import Markup
from core.edit_planner import EditPlanner
from core.editing.place import Place
from core.learner import Learner
from core.learning.origins import FOREIGN, TYPED
from core.noticer import Noticer, Writing
from core.offer import Offer
from core.proofreader import Proofreader
from core.session import Session
from core.suggestion import Doubt, Suggestion
from models.text.line_ends import Span
from tui.lsp.code import CodeFinder
from tui.lsp.positions import Positions
from tui.lsp.unchecked import UncheckedSpans

REMEMBERED = 20  # earlier suggestions, among which a change is looked for


class ServedDocument:
    """The server's copy of a document, which it keeps in step with the client's."""

    def __init__(
        self, session: Session, text: str, path: Path | None, markup: Markup, encoding: str
    ) -> None:
        self.session = session
        self.text = text
        self.planner = EditPlanner(session, path)
        self.doubts: list[Doubt] = []
        self.unchecked = UncheckedSpans(len(text))
        self.unconfirmed = UncheckedSpans(len(text))  # by neural mode's second opinion
        self.cursor: int | None = None  # after the last key, if the last change was one
        self._path = path
        self._markup = markup
        self._learner = Learner(session, text, path)
        self._proofreader = Proofreader(session)
        self._positions = Positions(encoding)
        self._code = CodeFinder(markup)
        self._offered: list[tuple[Offer, Suggestion]] = []

    def place(self, position: types.Position) -> Place:
        """The text, with its cursor at one of the protocol's positions."""
        return Place(self.text, self._positions.offset(self.text, position))

    def span(self, within: types.Range) -> Span:
        """The offsets of one of the protocol's ranges, in order."""
        start, end = self.place(within.start).cursor, self.place(within.end).cursor
        return min(start, end), max(start, end)

    def range(self, start: int, end: int) -> types.Range:
        """The protocol's range for two offsets."""
        return self._positions.range(self.text, start, end)

    def is_code(self, offset: int) -> bool:
        """Whether what is typed at an offset goes on with code."""
        return self._code.is_code(self.text, offset)

    def note_offered(self, offer: Offer, suggestions: list[Suggestion]) -> None:
        """Remember suggestions, since a client does not say when it takes one."""
        self._offered = [(offer, each) for each in suggestions] + self._offered[:REMEMBERED]

    def change(self, event: types.TextDocumentContentChangeEvent) -> None:
        """Apply a change of the client's, and move all that is known of the text with it."""
        old = self.text
        if isinstance(event, types.TextDocumentContentChangePartial):
            start, end = self.span(event.range)
        else:
            start, end = 0, len(old)
        # Some clients send a whole line, or all the text, for one key.
        change = Change.between(old[start:end], event.text, start)
        self._positions.hold_before(old, change.start)
        self.text = "".join((old[:start], event.text, old[end:]))
        self._code.note_change(change.start)
        self.doubts = shift_doubts(self.doubts, change, self.text)
        self.unchecked.note_change(change)
        self.unconfirmed.note_change(change)
        written = self.text[change.start : change.new_end]
        is_key = len(written.strip()) <= 1
        self.cursor = change.new_end if is_key else None
        origins = self._learner.origins
        origins[change.start : change.old_end] = self._origin(change, is_key) * len(written)

    def learn_saved(self) -> None:
        """Learn from what the user wrote, now that the client has saved it to a file."""
        if self._path:
            self._learner.learn_saved(self.text, self._path)
            saved = Writing.of_file(self.text, self._learner.origins, self._path, None)
            Noticer(self.session).read(saved, lambda _: None)  # the protocol has no quiet hint

    @property
    def has_second_opinion(self) -> bool:
        return self._proofreader.has_second_opinion

    def find_doubts(
        self, text: str, start: int, end: int, *, may_wait: bool = False
    ) -> list[Doubt]:
        """The doubts in a span. Any thread may call it; it stops if the text changes."""
        found = self._proofreader.doubts(
            text, start, end, self._markup, lambda _: text is self.text, may_wait=may_wait
        )
        return list(found)

    def note_doubts(self, start: int, end: int, found: list[Doubt]) -> None:
        """Take the doubts found in a span, in place of its old ones."""
        others = [doubt for doubt in self.doubts if not start <= doubt.start < end]
        self.doubts = sorted(others + found)

    def recheck_doubts(self) -> None:
        """Have every doubtful word checked again."""
        if self.doubts:
            self.unchecked.add((self.doubts[0].start, self.doubts[-1].end))

    def _origin(self, change: Change, is_key: bool) -> bytes:
        is_own = is_key or self._was_taken(change.start, change.new_end)
        policy = self.session.policy
        is_learnable = is_own and not policy.private and not self.is_code(change.new_end)
        return TYPED if is_learnable else FOREIGN

    def _was_taken(self, start: int, end: int) -> bool:
        """Whether a new span is a word that was offered. The session is told of any that it is."""
        for offer, suggestion in self._offered:
            size = len(suggestion.text)
            near = self.text[max(end - size - 1, 0) : start + size + 1]
            if suggestion.text in near and len(self.text[start:end].strip()) <= size:
                self.session.note_taken(offer, suggestion)
                return not suggestion.is_expansion
        return False
