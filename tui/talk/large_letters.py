"""A message in the largest letters that fit."""

import textwrap
from functools import lru_cache
from itertools import groupby

FONTS = ("mono12", "mono9", "smblock")  # pyfiglet's, largest first


def sign_lines(texts: list[str], width: int, height: int) -> list[str]:
    """Several messages, one below the other, each in its share of the height."""
    texts = [text for text, _ in groupby(texts)]
    share = max((height + 1) // len(texts) - 1, 1)
    lines = [line for text in texts for line in [*large_lines(text, width, share), ""]][:-1]
    if len(lines) > height:
        lines = [line for text in texts for line in large_lines(text, width, 0)]
    return lines


@lru_cache(maxsize=16)
def large_lines(text: str, width: int, height: int) -> list[str]:
    """In plain letters if no font fits, or has them all."""
    from pyfiglet import Figlet  # slow to import

    for font in FONTS if len(text) < width * height else ():
        figlet = Figlet(font=font, width=1 << 20)
        if all(ord(letter) in figlet.Font.chars for letter in text):
            lines = [
                row
                for line in _wrapped(text, figlet.Font.width, width)
                for row in _rows(figlet.renderText(line))
            ]
            if len(lines) <= height + 1 and max(map(len, lines), default=0) <= width:
                return [line.center(width) for line in lines[1:]]
    return [line.center(width) for line in textwrap.wrap(text, max(width - 4, 1))]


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
