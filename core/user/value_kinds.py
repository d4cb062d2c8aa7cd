"""The kinds of value that settings have: what each accepts, offers, and makes of typed text."""

import difflib
import json
import re
import shlex
import tomllib
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from core.translation import tr
from models.text.tokens import WORD

_TRUTHS = dict.fromkeys(("true", "on", "yes", "1"), True)
_TRUTHS |= dict.fromkeys(("false", "off", "no", "0"), False)


class ValueKind(NamedTuple):
    """The values that a setting may have."""

    description: str
    accepts: Callable[[Any], bool]
    options: Mapping[Any, str] = {}  # all of them or some steps, each with its label
    label: Callable[[Any], str] = str  # of a value that is not among those
    entry: "ValueKind | None" = None  # of a table

    def shown(self, value: Any) -> str:
        """A value in words."""
        is_option = not isinstance(value, list | dict) and value in self.options
        return self.options[value] if is_option else self.label(value)

    def read(self, text: str) -> Any | None:
        """The value that a text stands for, in TOML or more plainly; None if there is none."""
        return next(filter(self.accepts, _readings(text)), None)

    def guess(self, text: str) -> Any | None:
        """The value that was probably meant by a text which is none."""
        plain = text.strip(" \t\"'“”‘’").lower()
        if (value := self.read(plain)) is not None:
            return value
        named = [each for each in self.options if isinstance(each, str)]
        return next(iter(difflib.get_close_matches(plain, named, 1)), None)


def _readings(text: str) -> Iterator[Any]:
    with suppress(ValueError, RecursionError):
        yield tomllib.loads(f"value = {text}")["value"]
    if text.lower() in _TRUTHS:
        yield _TRUTHS[text.lower()]
    if not text.startswith("["):  # or it is a list with a slip in it
        yield text
        with suppress(ValueError):
            yield [word.strip('"') for word in shlex.split(text, posix="\\" not in text)]


def number(least: int, most: int, steps: Mapping[int, str]) -> ValueKind:
    """Whole numbers in a range, of which some `steps` are offered."""
    return ValueKind(
        f"a whole number from {least} to {most}",
        lambda value: type(value) is int and least <= value <= most,
        steps,
    )


def count(least: int, most: int, *steps: int) -> ValueKind:
    """A number of things."""
    return number(least, most, {step: str(step) for step in steps})


def milliseconds(most: int, if_zero: str, *steps: int) -> ValueKind:
    """A time, which is shown in seconds."""
    labels = {0: if_zero} | {step: _seconds(step) for step in steps}
    return number(0, most, labels)._replace(label=_seconds)


def percent(least: int, most: int, *steps: int) -> ValueKind:
    """A share of the usual amount."""
    return number(least, most, {step: f"{step}%" for step in steps})._replace(label="{}%".format)


def _seconds(time: int) -> str:
    return f"{time / 1000:g} s"


def one_of(labels: Mapping[str, str]) -> ValueKind:
    """Some named choices."""
    description = " or ".join(map(json.dumps, labels))
    return ValueKind(description, lambda value: isinstance(value, str) and value in labels, labels)


def _table_of(entry: ValueKind, description: str, is_name: Callable[[str], object]) -> ValueKind:
    def accepts(value: Any) -> bool:
        return isinstance(value, dict) and all(
            is_name(n) and entry.accepts(value[n]) for n in value
        )

    return ValueKind(description, accepts, label=lambda v: str(len(v) or tr("None")), entry=entry)


def _is_text(value: Any) -> bool:
    return isinstance(value, str) and bool(value.strip()) and "\0" not in value


def _are_texts(value: Any) -> bool:
    return isinstance(value, list) and all(map(_is_text, value))


REPLY_NAMES = ("yes", "no", "wait", "call")

SWITCH = ValueKind("true or false", lambda v: isinstance(v, bool), {True: "On", False: "Off"})
TEXT = ValueKind("a string", _is_text)
LANGUAGE = ValueKind("a string", _is_text, {"auto": "Follow the text"})
FOLDER = ValueKind("a string, which may be empty", lambda v: v == "" or _is_text(v), {"": "None"})
WORDS = ValueKind("a list of strings", _are_texts, label=lambda v: str(len(v) or tr("None")))
COMMAND = ValueKind("a list of strings", _are_texts, label=lambda v: shlex.join(v) or tr("None"))
SWITCH_KEYS = ValueKind(
    'one or two keys, or "mouse1" to "mouse3"',
    lambda v: _are_texts(v) and len(v) in (1, 2) and len(set(v)) == len(v),
    label=" and ".join,
)
KEYS = _table_of(
    ValueKind("a key or a list", lambda value: _is_text(value) or _are_texts(value)),
    "a table of keys or lists of keys",
    bool,
)
VOICE = ValueKind(
    "a name from `foreword voice list`, or empty",
    lambda v: isinstance(v, str) and bool(re.fullmatch(r"([a-z]+_[\w-]+)?", v)),
    {"": "The system's"},
)
REPLIES = _table_of(TEXT, "a table of strings", bool)
PRONUNCIATIONS = _table_of(TEXT, "a table of strings, each named by a word", _is_text)
SPARE_SWITCHES = _table_of(TEXT, "a table of strings, each named by a key", bool)
ABBREVIATIONS = _table_of(TEXT, "a table of strings whose names are only letters", WORD.fullmatch)
