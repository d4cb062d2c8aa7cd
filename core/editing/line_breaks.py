"""Enter, and the lists, quotations and indents that it goes on with."""

from core.editing.place import Edit, Place, insertion
from models.text.line_ends import line_at, line_start
from models.text.markdown.leads import lead_of


def break_line(place: Place, newline: str) -> Edit:
    """Press Enter. It continues a list, a quotation or an indent, and on an empty item ends it."""
    line = line_at(place.text, place.cursor)
    lead = lead_of(line.text)
    if not lead.text or place.cursor < line.start + len(lead.text):
        return insertion(place.cursor, newline)
    if lead.text == line.text:
        return Edit(line.start, line.end, newline, line.start + len(newline))
    moved = place.text[place.cursor : line.end].lstrip(" ")
    edit = insertion(place.cursor, newline + lead.of_next_item())
    return edit._replace(end=line.end - len(moved))


def drop_doubled_bullet(place: Place) -> Edit | None:
    """Delete a bullet that was typed after the one that Enter gave, if there is such a bullet."""
    start = line_start(place.text, place.cursor)
    lead = lead_of(place.text[start : place.cursor])
    after_lead = start + len(lead.text)
    if lead.bullet and place.text[after_lead : place.cursor] == lead.bullet.rstrip():
        return Edit(after_lead, place.cursor, "", after_lead)
    return None
