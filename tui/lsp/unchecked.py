"""The parts of a served document that wait for the spelling check."""

from core.checking.doubts import Change
from models.text.line_ends import Span

RECHECKED = 200  # characters either side of an edit
LONGEST_MERGED = 10 * RECHECKED  # a longer span would keep the edit itself waiting
STRETCH = 20_000  # characters checked at a time


class UncheckedSpans:
    """A queue of spans, with the latest edit first."""

    def __init__(self, length: int) -> None:
        self._spans: list[Span] = [(0, length)]

    def next_stretch(self) -> Span | None:
        """What to check next, if anything is left."""
        if not self._spans:
            return None
        start, end = self._spans[0]
        return start, min(start + STRETCH, end)

    def note_checked(self, end: int) -> None:
        """Drop the next stretch, which has been checked as far as `end`."""
        _, last = self._spans.pop(0)
        if end < last:
            self._spans.insert(0, (end, last))

    def add(self, span: Span) -> None:
        """Put a span at the back of the queue."""
        self._spans.append(span)

    def note_change(self, change: Change) -> None:
        """Move the spans with a change, and put the text around it at the front."""
        first = max(change.start - RECHECKED, 0)
        last = change.new_end + RECHECKED
        others = []
        for span in self._spans:
            start, end = map(change.move, span)
            if start <= last and first <= end and end - start < LONGEST_MERGED:
                first, last = min(start, first), max(end, last)
            else:
                others.append((start, end))
        self._spans = [(first, last), *others]
