"""Whether a line is indented as code is, or only as far as the list item that it is in."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from models.text.line_ends import lines_above
from models.text.markdown.leads import BULLET, as_list_items, lead_of, quote_depth
from models.text.markdown.wrapping import is_one_line_block

CODE_INDENT = 4  # columns, which are also a tab's
FARTHEST_ITEM = 100  # lines above, among which a line's list item is looked for
_ITEM = re.compile(rf" *{BULLET}(?: {{1,4}}(?! )| |$)")


def unquoted(line: str, quotes: int) -> str:
    """A line from after so many of its quote marks, with its tabs as spaces."""
    line = line.expandtabs(CODE_INDENT)
    return line.split(">", quotes)[-1].removeprefix(" ") if quotes else line


def indent_of(line: str) -> int:
    """How many spaces a line starts with."""
    return len(line) - len(line.lstrip(" "))


def margin_of(text: str, start: int, line: str) -> int:
    """The column at which the list item that holds a line has its words, or 0 outside lists.

    `start` is the line's place in the text. Columns count from after its quote marks.
    """
    quotes = quote_depth(line)
    line = unquoted(line, quotes)
    if own := _item_columns(line):
        return own[-1]
    least = indent_of(line)  # of the blocks passed so far, all of which the item must hold
    for above, higher in pairwise(_lines_in_quotation(text, start, quotes)):
        if not least:
            break
        columns = _item_columns(above)
        if holding := [column for column in columns if column <= least]:
            return holding[-1]
        # A paragraph's later lines need no indent, so they tell nothing.
        starts_block = columns or not higher.strip() or is_one_line_block(above)
        if above.strip() and starts_block:
            least = min(least, indent_of(above))
    return 0


def is_indented(text: str, start: int, line: str) -> bool:
    """Whether a line with no bullet is four columns past its margin. It starts at `start`."""
    indent = indent_of(unquoted(line, quote_depth(line)))
    if indent < CODE_INDENT or lead_of(line).bullet:
        return False
    return indent - margin_of(text, start, line) >= CODE_INDENT


def is_indented_code(text: str, start: int, line: str) -> bool:
    """Whether a line is indented, and does not merely go on with a paragraph."""
    if not is_indented(text, start, line):
        return False
    column = margin_of(text, start, line) + CODE_INDENT
    for above in _lines_in_quotation(text, start, quote_depth(line)):
        if not above.strip() or indent_of(above) < column:
            return not above.strip() or is_one_line_block(above)
    return True


def _lines_in_quotation(text: str, start: int, quotes: int) -> Iterator[str]:
    """The lines above that are as deep in quotations, unquoted, and then an empty one."""
    for line in islice(lines_above(text, start), FARTHEST_ITEM):
        if quotes and quote_depth(line.text) < quotes:
            break
        yield unquoted(line.text, quotes)
    yield ""


def _item_columns(line: str) -> list[int]:
    """The column of the words of each item that a line opens."""
    columns: list[int] = []
    line = as_list_items(line)
    while item := _ITEM.match(line, columns[-1] if columns else 0):
        columns.append(item.end())
    return columns
