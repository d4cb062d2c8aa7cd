"""A sign: messages in large letters, on pages that turn by themselves if they do not fit."""

import textwrap
import time
from functools import cache, lru_cache
from itertools import groupby
from typing import TYPE_CHECKING

from tui.printable import printable
from tui.screen.dialog import Sign
from tui.screen.styled_text import Line, StyledText, shorten

if TYPE_CHECKING:
    from pyfiglet import Figlet

FONTS = ("mono12", "mono9", "smblock", "smmono9")  # pyfiglet's, in the order that they are tried
FEW_PAGES = 3  # with more, a smaller font is tried
LONGEST = 1000  # characters; a longer message is in plain letters
PAGE_SECONDS = 4

Page = list[str]


def sign_lines(sign: Sign, width: int, height: int) -> list[Line]:
    """A sign's page, in the middle of exactly `height` lines. A click takes it down."""
    texts = (printable(" ".join(text.split())) for text in sign.texts)
    pages = _pages(tuple(text for text, _ in groupby(texts)), width, height)
    sign.pages = len(pages)
    number = int((time.monotonic() - sign.shown_at) / PAGE_SECONDS) % len(pages)
    above = [""] * ((height - len(pages[number])) // 2)
    rows = (above + pages[number] + [""] * height)[:height]
    if len(pages) > 1 and rows:
        rows[-1] = f"{number + 1} / {len(pages)} ".rjust(width)
    return [[StyledText(row.ljust(width), "sign", lambda: None)] for row in rows]


def reason_lines(sign: Sign, width: int) -> tuple[Line, Line]:
    """Why a sign's messages were not heard, on two lines."""
    first, *rest = textwrap.wrap(sign.title, max(width - 2, 1))
    second = shorten(" ".join(rest), width - 2)
    return [StyledText(f" {first}", "alert")], [StyledText(f" {second}", "alert")]


@lru_cache(maxsize=4)
def _pages(texts: tuple[str, ...], width: int, height: int) -> list[Page]:
    """One page in the largest font that allows it; or else a few; or else as few as can be."""
    layouts = []
    for font in FONTS if sum(map(len, texts)) <= LONGEST else ():
        lines = _in_font(texts, _figlet(font), width)
        if lines and sum(len(line) + 1 for line in lines) - 1 <= height:
            return _paged(lines, height)
        if lines and max(map(len, lines)) < height:
            layouts.append(_paged(lines, height - 1))
    if layouts:
        return next((each for each in layouts if len(each) <= FEW_PAGES), min(layouts, key=len))
    wrapped = [line for text in texts for line in textwrap.wrap(text, max(width - 4, 1))]
    rows, room = [line.center(width) for line in wrapped], max(height - 1, 1)
    return [rows[first : first + room] for first in range(0, len(rows) or 1, room)]


def _paged(lines: list[list[str]], height: int) -> list[Page]:
    pages = [lines[0]]
    for line in lines[1:]:
        if len(pages[-1]) + 1 + len(line) <= height:
            pages[-1] = [*pages[-1], "", *line]
        else:
            pages.append(line)
    return pages


def _in_font(texts: tuple[str, ...], figlet: "Figlet", width: int) -> list[list[str]]:
    """The rows of each line. There are none if the font lacks a letter, or must break a word."""
    if any(ord(letter) not in figlet.Font.chars for text in texts for letter in text):
        return []
    space = "   " if figlet.font == "smblock" else " "  # whose own is too narrow to part words
    widths, lines = figlet.Font.width, []
    for text in texts:
        if figlet.font == FONTS[-1]:  # whose letters are all of one width
            lines += textwrap.wrap(text, max(width // widths[ord("m")], 1))
        else:
            lines += _wrapped(text, space, widths, width)
    rendered = [_inked(figlet.renderText(line)) for line in lines]
    if any(len(row) > width for rows in rendered for row in rows):
        return []
    return [[row.center(width) for row in rows] for rows in rendered]


def _wrapped(text: str, space: str, widths: dict[int, int], width: int) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and sum(widths[ord(letter)] for letter in lines[-1] + space + word) <= width:
            lines[-1] += space + word
        else:
            lines.append(word)
    return lines


def _inked(rendered: str) -> list[str]:
    rows = rendered.splitlines() or [""]
    inked = [y for y, row in enumerate(rows) if row.strip()] or [0]
    return rows[inked[0] : inked[-1] + 1]


@cache
def _figlet(font: str) -> "Figlet":
    from pyfiglet import Figlet  # slow to import

    return Figlet(font=font, width=1 << 20)
