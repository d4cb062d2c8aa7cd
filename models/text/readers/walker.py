"""One pass over a parser's tags, which builds no tree."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping

from models.text.readers.layout import Layout
from models.text.readers.open_file import MOST_DEPTH, MOST_TAGS, LimitError

Attributes = Mapping[str, str]
Ending = Callable[[], None] | None  # what to do at an element's end tag


class Walker(ABC):
    """A target for lxml's and ElementTree's parsers, which lays out the text that they find.
    A subclass says what its format's elements mean. Names come without their namespaces."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self._open: list[str] = []
        self._endings: list[Ending] = []
        self._hidden_depth = 0  # of the element whose content is being passed over, if any
        self._tags = 0

    @abstractmethod
    def enter(self, name: str, attributes: Attributes) -> Ending:
        """Act on the start of an element that is not hidden."""

    @abstractmethod
    def read(self, text: str) -> None:
        """Act on text that is not hidden."""

    def is_in(self, *names: str) -> bool:
        """Whether these are the innermost open elements, the outermost of them first."""
        return tuple(self._open[-len(names) :]) == names

    def hide(self, levels_up: int = 0) -> None:
        """Pass over the rest of the current element, or of one that holds it."""
        self._hidden_depth = len(self._open) - levels_up

    def start(self, tag: str, attributes: Attributes) -> None:
        """Take a start tag from the parser."""
        self._tags += 1
        if self._tags > MOST_TAGS:
            raise LimitError(self.layout.name, f"{MOST_TAGS:,} tags")
        if len(self._open) >= MOST_DEPTH:
            raise LimitError(self.layout.name, f"{MOST_DEPTH:,} tags inside one another")
        name = _local(tag)
        self._open.append(name)
        if self._hidden_depth:
            self._endings.append(None)
        else:
            local_attributes = {_local(key): value for key, value in attributes.items()}
            self._endings.append(self.enter(name, local_attributes))

    def end(self, _tag: str) -> None:
        """Take an end tag from the parser."""
        if len(self._open) == self._hidden_depth:
            self._hidden_depth = 0
        self._open.pop()
        if ending := self._endings.pop():
            ending()

    def data(self, text: str) -> None:
        """Take text from the parser."""
        if not self._hidden_depth:
            self.read(text)

    def close(self) -> None:
        """Take the end of the document from the parser."""
        self.layout.end_paragraph()


def number(attributes: Attributes, name: str) -> int:
    """A span or a count of repeats, which is 1 unless the attribute says more."""
    try:
        return max(int(attributes.get(name, "1")), 1)
    except ValueError:
        return 1


def _local(name: str) -> str:
    return name.rpartition("}")[2]
