"""Whether the cursor is in code, where nothing is offered or learnt. It is asked at every key."""

from core.checking.markup import REACH, Markup, hidden_parts
from models.text.line_ends import line_start
from models.text.markdown.cursor import ANY_LETTER, is_outside_prose
from models.text.markdown.fences import FenceCache


class CodeFinder:
    """Tells code from prose at the cursor of one document, from the text just before it."""

    def __init__(self, markup: Markup) -> None:
        self._markup = markup
        self._fences = FenceCache()

    def is_code(self, text: str, cursor: int) -> bool:
        """Whether what is typed at the cursor goes on with code."""
        start = line_start(text, cursor)
        first = max(cursor - 2 * REACH, 0)
        before = text[first:cursor]
        if self._markup is Markup.MARKDOWN:
            return is_outside_prose(before, self._fences.fence_at(text, start))
        at = len(before)
        parts = hidden_parts(self._markup, before + ANY_LETTER, max(start - first, 0), at + 1)
        return any(part.start <= at < part.end for part in parts)

    def note_change(self, offset: int) -> None:
        """Take account of a change to the text from an offset on."""
        self._fences.note_change(offset)
