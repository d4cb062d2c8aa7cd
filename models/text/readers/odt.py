"""OpenDocument's .odt, as it looks with its tracked changes accepted."""

import re
from collections.abc import Iterator

from models.errors import ForewordError
from models.text.readers.archive import Archive
from models.text.readers.layout import Layout, with_margins
from models.text.readers.open_file import OpenFile
from models.text.readers.walker import Attributes, Ending, Walker, number

_LEFT_OUT = {
    "tracked-changes",  # holds what was deleted
    "annotation",
    "note-citation",  # a footnote's number
    "number",  # a list item's
    "ruby-text",
    "binary-data",
    "object",
    "script",
    "desc",
    "placeholder",
}
_WHITE_SPACE = re.compile(r"[ \t\r\n]+")


def read_open_document(source: OpenFile) -> Iterator[str]:
    """The body of a document with its notes, followed by its headers and footers."""
    archive = Archive(source)
    body, margins = Layout(source.name), Layout(source.name)
    if archive.has("META-INF/manifest.xml"):
        archive.walk("META-INF/manifest.xml", _ManifestWalker(body))
    archive.walk("content.xml", _TextWalker(body))
    if archive.has("styles.xml"):
        archive.walk("styles.xml", _TextWalker(margins))
    yield with_margins(body, margins)


class _ManifestWalker(Walker):
    def enter(self, name: str, attributes: Attributes) -> Ending:
        if name == "encryption-data":
            raise ForewordError(f"{self.layout.name}: locked with a password")
        return None

    def read(self, text: str) -> None:
        """A manifest has no text."""


class _TextWalker(Walker):
    def __init__(self, layout: Layout) -> None:
        super().__init__(layout)
        self._open_paragraphs = 0
        self._style = ""  # the one being defined
        self._hiding_styles: set[str] = set()

    def read(self, text: str) -> None:
        if self._open_paragraphs:
            self.layout.add(_WHITE_SPACE.sub(" ", text))

    def enter(self, name: str, attributes: Attributes) -> Ending:
        match name:
            case "style":
                self._style = attributes.get("name", "")
            case "text-properties" if self.is_in("style", name):
                if attributes.get("display") == "none":
                    self._hiding_styles.add(self._style)
            case _ if self._is_unseen(name, attributes):
                self.hide()
            case "p" | "h":
                self._open_paragraphs += 1
                return self._end_paragraph
            case "s":
                self.layout.count(number(attributes, "c"))
                self.layout.add(" ")
            case "tab":
                self.layout.add("\t")
            case "line-break":
                self.layout.break_line()
            case "note-body" | "text-box" | "custom-shape" | "rect" | "ellipse" | "caption":
                self.layout.start_aside()
                return self.layout.end_aside
            case "table":
                self.layout.start_table()
                return self.layout.end_table
            case "table-row":
                self.layout.start_row(number(attributes, "number-rows-repeated"))
            case "table-cell":
                self.layout.start_cell(repeats=number(attributes, "number-columns-repeated"))
                return self.layout.end_cell
            case "covered-table-cell":
                self.layout.pad_row(number(attributes, "number-columns-repeated"))
                self.hide()
        return None

    def _end_paragraph(self) -> None:
        self._open_paragraphs -= 1
        self.layout.end_paragraph()

    def _is_unseen(self, name: str, attributes: Attributes) -> bool:
        return (
            name in _LEFT_OUT
            or self.is_in("frame", "title")  # a picture's, where any other `title` is a field
            or attributes.get("style-name") in self._hiding_styles
            or attributes.get("display") in ("none", "false")
            or attributes.get("is-hidden") == "true"
        )
