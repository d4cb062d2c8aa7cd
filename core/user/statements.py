"""A TOML text as its statements, each parsed alone, so that a slip spoils only its own."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import Any, NamedTuple

_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_HEADING = re.compile(r"\s*\[+\s*([\w-]*)")
_ASSIGNMENT = re.compile(r"\s*([^=:]*?)\s*[=:]\s*(.*?)\s*(?:\s#.*)?", re.DOTALL)
_MAY_OPEN, _MAY_CLOSE = re.compile(r"[\[{]|'''|\"\"\""), re.compile(r"[\]}]|'''|\"\"\"")


class Statement(NamedTuple):
    """A heading, or a name with its value."""

    lines: range  # from 0
    path: tuple[str, ...]  # any heading, and then the name. A heading has only itself
    value: Any  # the text after the name, if it is not valid TOML
    is_valid: bool
    is_heading: bool = False


def lines_of(text: str) -> list[str]:
    """A text's lines as TOML counts them, each with its end."""
    return _LINE.findall(text)


def statements(text: str) -> Iterator[Statement]:
    """Each statement of a text, in order. An empty line or a comment is none."""
    lines, first = lines_of(text), 0
    heading: tuple[str, ...] = ()
    while first < len(lines):
        line = lines[first]
        last, parsed = _parse_from(lines, first)
        if found := _HEADING.match(line):
            heading = tuple(parsed or [found[1]])
            is_plain = parsed == {heading[0]: {}}  # no setting has tables within a table
            yield Statement(range(first, last), heading, {}, is_plain, is_heading=True)
        elif parsed is None:
            parts = _ASSIGNMENT.fullmatch(line)
            name, value = parts.groups() if parts else line.strip().partition(" ")[::2]
            yield Statement(range(first, last), (*heading, name), value, is_valid=False)
        else:
            for name, value in parsed.items():
                yield Statement(range(first, last), (*heading, name), value, is_valid=True)
        first = last


def _parse_from(lines: list[str], first: int) -> tuple[int, dict[str, Any] | None]:
    """Where the statement that starts at a line ends, and what it says if it is valid."""
    later = range(first + 1, len(lines)) if _MAY_OPEN.search(lines[first]) else ()
    for last in chain([first], (each for each in later if _MAY_CLOSE.search(lines[each]))):
        with suppress(ValueError, RecursionError):
            return last + 1, tomllib.loads("".join(lines[first : last + 1]))
    return first + 1, None
