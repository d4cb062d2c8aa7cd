"""Find, replace and go to line."""

import re
from collections.abc import Callable
from functools import partial

from core.learning.origins import FOREIGN, PRIVATE, TYPED
from models.errors import ForewordError
from tui.screen.dialog import Choice, Dialog, Prompt
from tui.screen.editor_actions import GROUPS
from tui.screen.notices import Notices
from tui.screen.open_document import OpenDocument
from tui.screen.text import motions
from tui.screen.text.limits import check_size


class Search:
    """Searches the editor's document, and remembers what was last sought."""

    def __init__(self, document: OpenDocument, notices: Notices) -> None:
        self._document = document
        self._notices = notices
        self._sought = ""

    @property
    def has_begun(self) -> bool:
        return bool(self._sought)

    def find(self) -> None:
        """Ask for a text, and select its next match."""
        self._ask_what("Find", self.find_next)

    def find_next(self) -> None:
        """Select the next match, going round to the top after the last."""
        if not self._sought:
            self.find()
            return
        buffer, pattern = self._document.buffer, self._pattern()
        found = pattern.search(buffer.text, buffer.selection[1]) or pattern.search(buffer.text)
        if not found:
            raise ForewordError(f"“{self._sought}” was not found")
        buffer.select(*found.span())
        self._notices.tell(f"Found. Esc {GROUPS['Go']['find_next'].menu_key} finds the next")

    def replace(self) -> None:
        """Ask for a text and its replacement, and then about each match."""

        def ask_with() -> None:
            self._notices.ask(Prompt(f"Replace “{self._sought}” with", self._offer))

        self._ask_what("Replace", ask_with)

    def go_to_line(self) -> None:
        """Ask for a line's number, and move there."""

        def answer(number: str) -> None:
            if not re.fullmatch(r"\s*0*[1-9]\d{0,11}\s*", number):
                raise ForewordError(f"“{number}” is not a line number")
            buffer = self._document.buffer
            buffer.move(motions.start_of_line(buffer.text, int(number)))

        self._notices.ask(Prompt("Go to line", answer))

    def _ask_what(self, title: str, then: Callable[[], None]) -> None:
        def answer(sought: str) -> None:
            self._sought = sought
            if sought:
                then()

        self._notices.ask(Prompt(title, answer, self._sought))

    def _pattern(self) -> re.Pattern[str]:
        """The text itself, in any case unless it has a capital, with either apostrophe."""
        literal = re.sub("['’]", "['’]", re.escape(self._sought))
        return re.compile(literal, re.IGNORECASE if self._sought == self._sought.lower() else 0)

    def _offer(self, new: str, offset: int = 0, done: int = 0) -> None:
        """Ask about the first match from `offset` on."""
        buffer = self._document.buffer
        found = self._pattern().search(buffer.text, offset)
        if not found:
            self._notices.tell(
                f"{done:,} replaced" if offset or done else f"“{self._sought}” was not found"
            )
            return

        def this_one() -> None:
            self._replace([found], new)
            self._offer(new, found.start() + len(new), done + 1)

        def the_rest() -> None:
            matches = list(self._pattern().finditer(buffer.text, offset))
            self._replace(matches, new)
            self._notices.tell(f"{done + len(matches):,} replaced")

        buffer.select(*found.span())
        choices = [
            Choice("y", "Yes", this_one),
            Choice("n", "No", partial(self._offer, new, found.end(), done)),
            Choice("a", "All the rest", the_rest),
        ]
        self._notices.ask(Dialog(f"Replace with “{new}”?", choices=choices))

    def _replace(self, matches: list[re.Match[str]], new: str) -> None:
        check_size(len(matches) * len(new), "Not replaced")
        buffer = self._document.buffer
        texts = []
        origins = bytearray()
        last = matches[0].start()
        for match in matches:
            texts += [buffer.text[last : match.start()], new]
            origins += buffer.origins[last : match.start()]
            origins += self._origin_after(bytes(buffer.origins[slice(*match.span())])) * len(new)
            last = match.end()
        buffer.replace(matches[0].start(), last, "".join(texts), origins=bytes(origins))

    def _origin_after(self, replaced: bytes) -> bytes:
        """What replaces the user's own words is their own too."""
        if self._document.privacy.is_on or PRIVATE in replaced:
            return PRIVATE
        return FOREIGN if FOREIGN in replaced else TYPED
