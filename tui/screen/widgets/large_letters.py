"""A sign: messages in the largest letters that fit."""

import textwrap
from functools import lru_cache
from itertools import groupby

from tui.printable import printable
from tui.screen.dialog import Sign
from tui.screen.styled_text import Line, StyledText, shorten

FONTS = ("mono12", "mono9", "smblock")  # pyfiglet's, largest first


def sign_lines(sign: Sign, width: int, height: int) -> list[Line]:
    """A sign's messages, in the middle of exactly `height` lines. A click takes it down."""
    rows = _stacked([printable(" ".join(text.split())) for text in sign.texts], width, height)
    above = [""] * ((height - len(rows)) // 2)
    rows = (above + rows + [""] * height)[:height]
    return [[StyledText(row.ljust(width), "sign", lambda: None)] for row in rows]


def reason_lines(sign: Sign, width: int) -> tuple[Line, Line]:
    """Why a sign's messages were not heard, on two lines."""
    first, *rest = textwrap.wrap(sign.title, max(width - 2, 1))
    second = shorten(" ".join(rest), width - 2)
    return [StyledText(f" {first}", "alert")], [StyledText(f" {second}", "alert")]


def _stacked(texts: list[str], width: int, height: int) -> list[str]:
    """Several messages, one below the other, each in its share of the height."""
    texts = [text for text, _ in groupby(texts)]
    share = max((height + 1) // len(texts) - 1, 1)
    lines = [line for text in texts for line in [*_large_lines(text, width, share), ""]][:-1]
    if len(lines) > height:
        lines = [line for text in texts for line in _large_lines(text, width, 0)]
    return lines


@lru_cache(maxsize=16)
def _large_lines(text: str, width: int, height: int) -> list[str]:
    """A message in the largest font that fits and has its letters, or else in plain ones."""
    if len(text) < width * height:
        for font in FONTS:
            if lines := _in_font(text, font, width, height):
                return lines
    return [line.center(width) for line in textwrap.wrap(text, max(width - 4, 1))]


def _in_font(text: str, font: str, width: int, height: int) -> list[str]:
    """A message in one font, or nothing if it does not fit or the font lacks a letter."""
    from pyfiglet import Figlet  # slow to import

    figlet = Figlet(font=font, width=1 << 20)
    if any(ord(letter) not in figlet.Font.chars for letter in text):
        return []
    wrapped = _wrapped(text, figlet.Font.width, width)
    lines = [row for line in wrapped for row in _rows(figlet.renderText(line))]
    if len(lines) > height + 1 or max(map(len, lines), default=0) > width:
        return []
    return [line.center(width) for line in lines[1:]]


def _wrapped(text: str, widths: dict[int, int], width: int) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and sum(widths[ord(letter)] for letter in f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _rows(rendered: str) -> list[str]:
    """With one blank row above, and none below."""
    rows = rendered.splitlines()
    inked = [y for y, row in enumerate(rows) if row.strip()] or [0]
    return ["", *rows[inked[0] : inked[-1] + 1]]
