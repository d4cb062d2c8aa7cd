"""Filling a paragraph's lines again, without changing what its Markdown means."""

import re
from itertools import pairwise

from core.editing.lines import SPECIAL_FIRST, hanging_indent, lead_of
from core.editing.place import Edit, Place
from models.errors import ForewordError
from models.text.fences import fence_after
from models.text.tokens import WRAPPED_WIDTHS, split_lines

USUAL_WIDTHS = (72, 80, 100, 120)
PLAIN_WIDTH = 80
_NOT_PROSE = re.compile(r"\s*(?:[#|<]|```|~~~|[-=*_ ]{3,}$|\[[^\]]+\]: |\w+(?:-\w+)+: |$)")
_HARD_BREAK = ("  ", "\\")
LAYOUT = " \t\r\n>"  # all that a reflow adds or removes


def own_width(text: str) -> int:
    """The usual width that a document's wrapped lines come closest to. A few may overrun it."""
    lengths = sorted(
        len(line)
        for line, following in pairwise(split_lines(text))
        if len(line) in WRAPPED_WIDTHS and _goes_on(line, following)
    )
    longest = lengths[3 * len(lengths) // 4] if len(lengths) > 2 else PLAIN_WIDTH
    return min(width for width in USUAL_WIDTHS if width >= longest)


def reflowing(place: Place, width: int, newline: str) -> Edit:
    """The paragraph or list item at the cursor."""
    lines = re.findall(r"[^\r\n]*(?:\r\n|\r|\n|\Z)", place.text)
    bare = [line.rstrip("\r\n") for line in lines]
    first = last = len(split_lines(place.text[: place.cursor])) - 1
    while first and _goes_on(bare[first - 1], bare[first]):
        first -= 1
    while last + 1 < len(bare) and _goes_on(bare[last], bare[last + 1]):
        last += 1
    start = sum(map(len, lines[:first]))
    is_code = fence_after(place.text, 0, start) or _is_indented_code(bare[:first], bare[first])
    if is_code or not _is_prose(bare[first]):
        raise ForewordError("There is no paragraph here to reflow")
    end = start + sum(map(len, lines[first:last])) + len(bare[last])
    written = newline.join(_filled(bare[first : last + 1], width))
    return Edit(start, end, written, start + _same_place(place.text[start : place.cursor], written))


def _is_prose(line: str) -> bool:
    is_fence = fence_after(line, 0, len(line))  # which may follow a bullet
    return not (is_fence or _NOT_PROSE.match(line, lead_of(line).end("indent")))


def _is_indented_code(earlier: list[str], line: str) -> bool:
    above = next((each for each in reversed(earlier) if each[:1].strip()), "")
    return line.startswith(("    ", "\t")) and not lead_of(above)["item"]


def _goes_on(line: str, following: str) -> bool:
    is_as_deep = lead_of(line)[0].count(">") == lead_of(following)[0].count(">")
    is_joined = is_as_deep and not (line.endswith(_HARD_BREAK) or lead_of(following)["item"])
    return is_joined and _is_prose(line) and _is_prose(following)


def _filled(lines: list[str], width: int) -> list[str]:
    pieces: list[str] = []
    text = " ".join(line[lead_of(line).end() :].strip(" \t") for line in lines)
    for gap, word in re.findall(r"([ \t]*)([^ \t]+)", text):
        if pieces and SPECIAL_FIRST.match(word):
            pieces[-1] += gap + word
        else:
            pieces.append(gap + word)
    filled = [lead_of(lines[0])[0] + "".join(pieces[:1])]
    for piece in pieces[1:]:
        if len(filled[-1] + piece) <= width:
            filled[-1] += piece
        else:
            filled.append(hanging_indent(lines[0]) + piece.lstrip(" \t"))
    filled[-1] += "  " * lines[-1].endswith("  ")
    return filled


def _same_place(before: str, written: str) -> int:
    """The offset in `written` that has the same words before it."""
    count = sum(character not in LAYOUT for character in before)
    places = [at for at, character in enumerate(written) if character not in LAYOUT]
    if before[-1:] in LAYOUT and count < len(places):
        return places[count]
    return places[count - 1] + 1 if count else 0
