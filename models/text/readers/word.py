"""Word's .docx (ECMA-376), as it looks with its tracked changes accepted."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator

from models.text.readers.archive import Archive
from models.text.readers.layout import Layout, with_margins
from models.text.readers.open_file import OpenFile
from models.text.readers.walker import Attributes, Ending, Walker, number

_CHARACTERS = {"tab": "\t", "ptab": "\t", "noBreakHyphen": "-"}
_FORMER_PROPERTIES = {"rPrChange", "pPrChange", "tcPrChange", "trPrChange"}
# `Fallback` repeats its `Choice` for older programs. `rt` is a guide to pronunciation.
_LEFT_OUT = {"del", "moveFrom", "Fallback", "rt", "oMath"} | _FORMER_PROPERTIES
_OFF = ("0", "false", "off")


def read_word(source: OpenFile) -> Iterator[str]:
    """The body of a document, followed by its notes, headers and footers."""
    archive = Archive(source)
    body, margins = Layout(source.name), Layout(source.name)
    main = _related_parts(archive, body, "")["officeDocument"][0]
    related = _related_parts(archive, body, main)
    for part in [main, *related["footnotes"], *related["endnotes"]]:
        archive.walk(part, _WordWalker(body))
    for part in [*related["header"], *related["footer"]]:
        archive.walk(part, _WordWalker(margins))
    for part in related["aFChunk"]:
        source.on_skip(f"{source.name}, {part}: an inserted file; save the document in Word first")
    yield with_margins(body, margins)


def _related_parts(archive: Archive, layout: Layout, part: str) -> dict[str, list[str]]:
    """The files that `part` refers to, by kind. The empty name stands for the whole archive."""
    folder, name = posixpath.split(part)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    walker = _RelationshipWalker(layout, archive, folder)
    if archive.has(listing):
        archive.walk(listing, walker)
    return walker.parts


class _RelationshipWalker(Walker):
    def __init__(self, layout: Layout, archive: Archive, folder: str) -> None:
        super().__init__(layout)
        self._archive = archive
        self._folder = folder
        self.parts: dict[str, list[str]] = defaultdict(list)

    def enter(self, name: str, attributes: Attributes) -> Ending:
        if name == "Relationship":
            kind = posixpath.basename(attributes["Type"])
            path = posixpath.join(self._folder, attributes.get("Target", ""))
            part = posixpath.normpath(path).lstrip("/")
            if self._archive.has(part):  # and is not a link to a site
                self.parts[kind].append(part)
        return None

    def read(self, text: str) -> None:
        """A list of relationships has no text."""


class _WordWalker(Walker):
    def __init__(self, layout: Layout) -> None:
        super().__init__(layout)
        self._runs_on: list[bool] = []  # for each open paragraph, whether its end was deleted

    def read(self, text: str) -> None:
        if self.is_in("r", "t"):
            self.layout.add(text.replace("\n", " "))

    def enter(self, name: str, attributes: Attributes) -> Ending:
        match name:
            case "p":
                self._runs_on.append(False)
                return self._end_paragraph
            case "br" | "cr":
                self.layout.break_line()
            case _ if name in _CHARACTERS and self.is_in("r", name):
                self.layout.add(_CHARACTERS[name])
            case "txbxContent":
                self.layout.start_aside()
                return self.layout.end_aside
            case "tbl":
                self.layout.start_table()
                return self.layout.end_table
            case "tr":
                self.layout.start_row()
            case "tc":
                self.layout.start_cell()
                return self.layout.end_cell
            case "gridSpan":
                self.layout.pad_row(number(attributes, "val") - 1)
            case "gridBefore" if attributes.get("val") != "0":
                self.layout.pad_row(number(attributes, "val"))
            case "del" | "moveFrom" if self.is_in("p", "pPr", "rPr", name):
                self._runs_on[-1] = True
            case _:
                self._hide_if_unseen(name, attributes.get("val"))
        return None

    def _end_paragraph(self) -> None:
        if not self._runs_on.pop():
            self.layout.end_paragraph()

    def _hide_if_unseen(self, name: str, value: str | None) -> None:
        """Properties come first in an element, so they can hide the rest of it."""
        match name:
            case "vanish" if value not in _OFF and self.is_in("r", "rPr", name):
                self.hide(levels_up=2)
            case "vMerge" | "hMerge" if value != "restart" and self.is_in("tc", "tcPr", name):
                self.hide(levels_up=2)
            case "del" if self.is_in("tr", "trPr", name):
                self.hide(levels_up=2)
            case "showingPlcHdr" if value not in _OFF and self.is_in("sdt", "sdtPr", name):
                self.hide(levels_up=2)  # a form's own prompt, which nobody has yet replaced
            case _ if name in _LEFT_OUT:
                self.hide()
