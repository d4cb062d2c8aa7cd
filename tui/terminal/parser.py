"""From a terminal's characters to events. Textual names a sequence; here it is first made whole."""

import math
import re
import time
from collections.abc import Callable, Generator, Iterator

from textual import events
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS
from textual._keyboard_protocol import MODIFIER_FUNCTIONAL_KEYS
from textual._xterm_parser import BRACKETED_PASTE_END, BRACKETED_PASTE_START
from textual.message import Message

from tui.terminal.kitty import KittyParser

ESC = "\x1b"
NOT_ESCAPE = "not_escape"  # a key that says: the last Esc was only the start of the next key
# Seconds of silence after which...
ESCAPE_WAIT = 0.05  # a lone Esc is passed on
SEQUENCE_WAIT = 0.4  # the rest of a sequence is no longer expected
PASTE_WAIT = 5.0  # nor the rest of a paste

# The Linux console's F keys, old mouse reports, rxvt's keys with Shift, and then ECMA-48's forms.
_WHOLE = re.compile(
    r"\x1b(?:\[\[[A-E]|\[M...|\[\d+\$|\[(?![\[M])[0-?]*[ -/]*[@-~]|O\d*[@-~])", re.S
)
_BEGUN = re.compile(r"\x1b(?:\[(?:\[|M.{0,2}|[0-?]*[ -/]*)|O\d*)?\Z", re.S)
# As a terminal without the Kitty protocol, or with no Option key, would send them.
_PLAIN = {"ctrl+h": "backspace", "ctrl+i": "tab", "ctrl+m": "enter", "ctrl+j": "enter"}
_PLAIN |= {"ctrl+left_square_bracket": "escape", "alt+backspace": "ctrl+w"}
_PLAIN |= {"alt+b": "ctrl+left", "alt+f": "ctrl+right"}
_PLAIN |= {"alt+left": "ctrl+left", "alt+right": "ctrl+right"}
_UNMODIFIED = ("enter", "backspace", "escape")


class InputEnded(Message):
    """Says that the terminal has gone, or is no longer read. It comes after the last key."""


class Parser:
    """Turns characters into events, however they are split between reads."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._textual = KittyParser()
        self._clock = clock
        self._held = ""
        self._pasted: list[str] | None = None
        self._fed_at = 0.0
        self._is_escape_sent = False  # of the Esc that is held

    def feed(self, data: str) -> Iterator[Message]:
        """The events that some more characters complete."""
        self._fed_at = self._clock()
        text = self._held + data
        self._held = ""
        at = 0
        while at < len(text):
            if self._pasted is not None:
                at = yield from self._paste(text, at)
            elif text[at] != ESC:
                yield from self._keys(text[at])
                at += 1
            elif _BEGUN.match(text, at) and not _WHOLE.match(text, at):
                self._held = text[at:]
                return
            else:
                at = yield from self._escape(text, at)

    @property
    def is_waiting(self) -> bool:
        return bool(self._held)

    def tick(self, *, last: bool = False) -> Iterator[Message]:
        """Pass on what has waited long enough; at the `last`, all of it."""
        silence = math.inf if last else self._clock() - self._fed_at
        if self._pasted is not None:
            if silence > PASTE_WAIT:
                yield from self.feed(BRACKETED_PASTE_END)
        elif self._held == ESC and silence > ESCAPE_WAIT and not self._is_escape_sent:
            self._is_escape_sent = True
            yield events.Key("escape", None)
        elif self._held and silence > SEQUENCE_WAIT:
            held = self._held
            self._held = ""
            if len(held) <= 2:  # Esc, then the menu key "[" or "O"; more is a broken sequence
                yield from self._escape_key()
                yield from self.feed(held[1:])
            self._is_escape_sent = False

    def _paste(self, text: str, at: int) -> Generator[Message, None, int]:
        assert self._pasted is not None
        end = text.find(BRACKETED_PASTE_END, at)
        if end < 0:
            safe = max(len(text) - len(BRACKETED_PASTE_END), at)
            self._pasted.append(text[at:safe])
            self._held = text[safe:]
            return len(text)
        pasted = "".join([*self._pasted, text[at:end]])
        self._pasted = None
        yield events.Paste(pasted)
        return end + len(BRACKETED_PASTE_END)

    def _escape(self, text: str, at: int) -> Generator[Message, None, int]:
        whole = _WHOLE.match(text, at)
        sequence = whole.group() if whole else text[at : at + 2]
        if whole:
            found = self._named(sequence)
        else:  # Option with Left, Right or Backspace, which a Mac sends in one piece
            option = {"b": "alt+b", "f": "alt+f", "\x7f": "alt+backspace"}.get(sequence[1])
            found = (
                [events.Key(_PLAIN[option], None)] if option and not self._is_escape_sent else []
            )
        if not (found or len(sequence) > 3 or (whole and sequence in ANSI_SEQUENCES_KEYS)):
            yield from self._escape_key()  # and what follows it is keys
            return at + 1
        if self._is_escape_sent:
            self._is_escape_sent = False
            yield events.Key(NOT_ESCAPE, None)
        if sequence == BRACKETED_PASTE_START:
            self._pasted = []
        yield from found
        return at + len(sequence)

    def _escape_key(self) -> Iterator[Message]:
        if not self._is_escape_sent:
            yield events.Key("escape", None)
        self._is_escape_sent = False

    def _named(self, sequence: str) -> list[Message]:
        if sequence in (BRACKETED_PASTE_START, BRACKETED_PASTE_END):
            return []
        try:
            keys: list[Message] = list(self._keys(sequence))
        except (ValueError, OverflowError):  # a code point that is none
            return []
        return keys or [m for m in self._textual.feed(sequence) if not isinstance(m, events.Key)]

    def _keys(self, sequence: str) -> Iterator[events.Key]:
        for event in self._textual._sequence_to_key_events(sequence):
            base = event.key.rpartition("+")[2]
            plain = _PLAIN.get(event.key, base if base in _UNMODIFIED else event.key)
            if base not in MODIFIER_FUNCTIONAL_KEYS and event.key != "<ignore>":
                yield event if plain == event.key else events.Key(plain, None)
