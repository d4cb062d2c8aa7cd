"""Kitty's keyboard protocol: what is asked of it, and the keys that Textual cannot read in it.

See https://sw.kovidgoyal.net/kitty/keyboard-protocol/
"""

import re

from textual import events
from textual._keyboard_protocol import FUNCTIONAL_KEYS
from textual._xterm_parser import XTermParser

from tui.terminal.layouts import shortcut_key

# Flags. Textual also asks for typed text as escape codes (8 and 16), which by others' reports
# loses dead keys and composed text in iTerm2.
DISAMBIGUATE, REPORT_ALTERNATE_KEYS = 1, 4
_REQUEST = re.compile(r"\x1b\[>\d+u")

# A key that comes with no text: its code, shifted code and base layout's code; its modifiers.
_KEY = re.compile(
    r"\x1b\[(?P<code>\d+)(?::(?P<shifted>\d*)(?::(?P<base>\d*))?)?"
    r"(?:;(?P<modifiers>\d+)(?::[12])?)?u"
)
_SHIFT, _CAPS_LOCK, _NUM_LOCK = 1, 64, 128
_KEYPAD_MARKS = {
    "decimal": ".",
    "divide": "/",
    "multiply": "*",
    "subtract": "-",
    "add": "+",
    "equal": "=",
    "separator": ",",
}


def with_our_flags(output: str) -> str:
    """Replace Textual's request for the protocol, and leave any other output as it is."""
    if _REQUEST.fullmatch(output):
        return f"\x1b[>{DISAMBIGUATE | REPORT_ALTERNATE_KEYS}u"
    return output


class KittyParser(XTermParser):
    """Reads keys as Textual does, and also the keypad's marks and shortcuts in any layout."""

    def _parse_extended_key(self, sequence: str) -> list[events.Key] | None:  # type: ignore[override]
        if key := _KEY.fullmatch(sequence):
            sequence = _simplified(key)
        return super()._parse_extended_key(sequence)


def _simplified(key: re.Match[str]) -> str:
    """The same key with one code, and with its text if it types any."""
    code, modifiers = int(key["code"]), int(key["modifiers"] or 1)
    held = (modifiers - 1) & ~(_CAPS_LOCK | _NUM_LOCK)
    is_shortcut = held not in (0, _SHIFT)
    if name := FUNCTIONAL_KEYS.get(f"{code}u"):
        text = name if name.isdigit() else _KEYPAD_MARKS.get(name)
    elif is_shortcut:
        base_key = chr(int(key["base"])) if key["base"] else ""
        code, text = ord(shortcut_key(chr(code), base_key)), None
    else:
        text = chr(int(key["shifted"] or code))
    if text and not is_shortcut:
        return f"\x1b[{ord(text)};;{ord(text)}u"
    return f"\x1b[{code};{held + 1}u"
