"""Paragraphs and tables, gathered piece by piece and then written as plain text."""

import re
from dataclasses import dataclass, field, replace

from models.text.readers.open_file import MOST_CHARACTERS, LimitError

Pieces = list[str]

CELL_BORDER = " | "
_UNSEEN = dict.fromkeys(map(ord, "\u00ad\u200b\u2060\ufeff"))  # where a line may break, or may not
_SPACES = re.compile("[ \u00a0]{2,}")
_BLANK_LINES = re.compile("\n{3,}")


@dataclass(slots=True)
class _Row:
    repeats: int
    cells: list[Pieces] = field(default_factory=list)


@dataclass(slots=True)
class _Table:
    row: _Row | None = None
    row_number: int = 0
    covered_until: dict[int, int] = field(default_factory=dict)  # by column, a merge's last row


@dataclass(slots=True)
class _Flow:
    """Where text goes now: into a cell, or into the running text of the page or of an aside."""

    pieces: Pieces | None = None
    is_cell: bool = False
    repeats: int = 1
    gap: str = ""  # the line ends that are due before any more text


class Layout:
    """The text of one document. A table comes out as Markdown's rows, in which the secrets filter
    recognises a column of passwords. An inner table follows the row that holds it. No blank line
    comes between, as the filter would take that for the end of the column."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._blocks: list[Pieces | _Row] = []
        self._flows = [_Flow()]
        self._tables: list[_Table] = []
        self._size = 0

    def add(self, text: str) -> None:
        """Go on with the current line."""
        flow = self._flows[-1]
        self.count(len(text) * flow.repeats)
        if (flow.gap or flow.pieces is None) and not text.strip():
            return
        if flow.pieces is None:
            flow.pieces = []
            self._blocks.append(flow.pieces)
        flow.pieces.append(flow.gap + text)
        flow.gap = ""

    def count(self, characters: int) -> None:
        """Hold the text to its limit, before any repeat is written out."""
        self._size += characters
        if self._size > MOST_CHARACTERS:
            raise LimitError(self.name, f"{MOST_CHARACTERS:,} characters")

    def break_line(self) -> None:
        """Start another line, even if this one is empty."""
        flow = self._flows[-1]
        flow.gap = "\n\n" if flow.gap else "\n"

    def end_line(self) -> None:
        """Start another line, unless one has just started."""
        flow = self._flows[-1]
        flow.gap = flow.gap or "\n"

    def end_paragraph(self) -> None:
        """Leave a blank line before any more text."""
        self._flows[-1].gap = "\n\n"

    def start_aside(self) -> None:
        """Start a text box or a note. It follows the paragraph that it interrupts, but in a table
        it stays in its cell."""
        flow = self._flows[-1]
        if flow.is_cell:
            self.end_paragraph()
            self._flows.append(replace(flow))
        else:
            self._flows.append(_Flow())

    def end_aside(self) -> None:
        """Go back to the text that the aside interrupted."""
        self._flows.pop()

    def start_table(self) -> None:
        """Start a table, which may be inside a cell of another."""
        self.end_paragraph()
        if not self._flows[-1].is_cell:
            self._flows[-1].pieces = None
            self._blocks.append([])  # a blank line, which parts it from a table just before
        self._tables.append(_Table())
        self._flows.append(_Flow())  # for a caption

    def end_table(self) -> None:
        """Go back to the text or the cell that holds the table."""
        self._tables.pop()
        self._flows.pop()

    def start_row(self, repeats: int = 1) -> None:
        """Start a row that stands for `repeats` alike. Outside a table it is only a line."""
        self.end_line()
        if self._tables:
            table = self._tables[-1]
            table.row = _Row(repeats)
            table.row_number += 1
            self._blocks.append(table.row)

    def start_cell(self, *, columns: int = 1, rows: int = 1, repeats: int = 1) -> None:
        """Start a cell. A merged one is padded with empty ones, so that columns stay in line."""
        if not self._tables:
            self.start_aside()
            return
        table = self._tables[-1]
        if table.row is None:
            self.start_row()
        row = table.row
        assert row
        while table.covered_until.get(len(row.cells), 0) >= table.row_number:
            self.pad_row(1)
        first_column = len(row.cells)
        pieces: Pieces = []
        self._add_cells(row, pieces, repeats)
        self.pad_row(columns - 1)
        if rows > 1:
            for column in range(first_column, len(row.cells)):
                table.covered_until[column] = table.row_number + rows - 1
        self._flows.append(_Flow(pieces, is_cell=True, repeats=repeats * row.repeats))

    def pad_row(self, columns: int) -> None:
        """Add empty cells to the current row."""
        if self._tables and (row := self._tables[-1].row):
            self._add_cells(row, [], columns)

    def end_cell(self) -> None:
        """End the cell that started last."""
        self._flows.pop()

    def text(self) -> str:
        """All that was gathered, with one blank line between paragraphs."""
        written = "".join(map(_written, self._blocks)).translate(_UNSEEN)
        lines = (line.strip() for line in _SPACES.sub(" ", written).split("\n"))
        return _BLANK_LINES.sub("\n\n", "\n".join(lines)).strip()

    def _add_cells(self, row: _Row, pieces: Pieces, repeats: int) -> None:
        self.count(len(CELL_BORDER) * repeats * row.repeats)
        row.cells += [pieces] * repeats


def with_margins(body: Layout, margins: Layout) -> str:
    """A document's text, then each paragraph of its headers and footers once."""
    paragraphs = dict.fromkeys(margins.text().split("\n\n"))
    return "\n\n".join([body.text(), *paragraphs]).strip()


def _written(block: Pieces | _Row) -> str:
    if isinstance(block, _Row):
        return _written_row(block)
    return f"\n{''.join(block)}\n\n"


def _written_row(row: _Row) -> str:
    cells = ["".join(pieces).strip() for pieces in row.cells]
    if not any(cells):
        return ""
    if len(cells) == 1 and "\n" in cells[0]:  # a frame around running text, as mail often has
        line = f"\n{cells[0]}\n\n"
    else:
        line = f"| {CELL_BORDER.join(' '.join(cell.split()) for cell in cells)} |\n"
    return line * row.repeats
