"""What stands before a line's words: its indent, quote marks and bullet."""

import re
from typing import NamedTuple

# Unlike CommonMark's, it may be the bullet of plain text, and is never a year.
BULLET = r"(?:[-*+•]|\d{1,3}[.)])"
_BOX = r"\[[ xX]\]"
# A bullet or a heading's mark. Models are counted without these, so a change needs new models.
LIST_MARK = re.compile(rf"[\s>]*(?:{BULLET}|#{{1,6}})(?:\s+{_BOX})?(?:\s+|$)")
_LEAD = re.compile(rf"([ \t]*(?:>[ \t]*)*)(?:({BULLET}[ \t]+)({_BOX}[ \t]+)?)?")
_ADMONITION = re.compile(r"^( *)(?:!!!|\?\?\?) (?=\w)", re.MULTILINE)  # as in MkDocs


class Lead(NamedTuple):
    """The start of a line, in parts. Each has the white space after it, and may be empty."""

    indent: str  # with any quote marks
    bullet: str  # or number
    box: str  # of a task

    @property
    def text(self) -> str:
        return self.indent + self.bullet + self.box

    def of_next_item(self) -> str:
        """The lead of the item after this one: the next number, and an empty box."""
        bullet = re.sub(r"\d+", lambda number: str(int(number[0]) + 1), self.bullet)
        return self.indent + bullet + re.sub("[xX]", " ", self.box)


def lead_of(line: str) -> Lead:
    """A line's indent and quote marks, and the first bullet after them."""
    found = _LEAD.match(line)
    assert found  # every part is optional
    return Lead(*found.groups(""))


def as_list_items(lines: str) -> str:
    """Some lines with a bullet for each "!!! note", whose text is indented as an item's is."""
    return _ADMONITION.sub(r"\1-   ", lines)


def nested_leads(line: str) -> list[Lead]:
    """All the leads of a line that opens one block inside another, as "- > 1. Milk" does."""
    leads = [lead_of(line)]
    while leads[-1].bullet and not leads[-1].box:
        line = line[len(leads[-1].text) :]
        leads.append(lead_of(line))
    return leads


def words_start(line: str) -> int:
    """The column after all of a line's leads."""
    return sum(len(lead.text) for lead in nested_leads(line))


def quote_depth(line: str) -> int:
    """How many quotations a line is in."""
    return line.count(">", 0, words_start(line))


def hanging_indent(line: str) -> str:
    """What the rest of a line would start with, if it were moved to the next."""
    indent = ""
    for lead in nested_leads(line):
        indent += lead.indent
        if lead.bullet and indent.endswith(">"):  # a quote mark takes one space as its own
            indent += " "
        indent += " " * len(lead.bullet)
    return indent
