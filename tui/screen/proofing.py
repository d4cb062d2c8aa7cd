"""Going to doubtful words to mend them, and coming back."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from core.checking.markup import Markup
from core.proofreader import Proofreader
from core.session import Session
from core.suggestion import Doubt
from models.errors import ForewordError
from tui.screen.suggester import Lister, Suggester
from tui.screen.text.buffer import Buffer, Caret
from tui.screen.underliner import Underliner

FIRST_STRETCH = 600  # characters searched backwards at first; each further stretch is longer
FARTHEST = 20_000  # that one key searches, in each direction
RECOGNISED_BY = 30  # characters before an ignored word, by which it is known again


class _WayBack(NamedTuple):
    """Where the user was before going back to a doubtful word."""

    caret: Caret
    from_end: int  # characters between it and the end of the text
    went_forward: bool


class Proofer:
    """Takes the cursor to one document's doubtful words and back, and knows which are ignored."""

    def __init__(
        self, session: Session, buffer: Buffer, suggester: Suggester, markup: Callable[[], Markup]
    ) -> None:
        self._markup = markup
        self._session = session
        self._buffer = buffer
        self._suggester = suggester
        self._proofreader = Proofreader(session)
        self.underliner = Underliner(self._proofreader, buffer, markup, self._not_ignored)
        self._way_back: _WayBack | None = None
        self._ignored: set[str] = set()
        self._lister: Lister | None = None  # of the doubt that was last gone back to
        self._gone_to: Doubt | None = None
        self._goes_forward = False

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


def _key_of(doubt: Doubt, text: str) -> str:
    return text[max(doubt.start - RECOGNISED_BY, 0) : doubt.end]
