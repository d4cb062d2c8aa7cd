"""Every use of Textual's private names. Each has a test on a real terminal."""

import codecs
from collections.abc import Iterable
from functools import partial

from textual import events
from textual._xterm_parser import XTermParser
from textual.drivers import linux_driver


class _Parser(XTermParser):
    def _sequence_to_key_events(self, sequence: str, alt: bool = False) -> Iterable[events.Key]:
        # Esc with a key close behind is those two keys. Textual would drop the Esc, or type "¡".
        if len(sequence) == 2 and sequence[0] == "\x1b" and sequence[1] not in "[O\x7f":
            yield events.Key("escape", None)
            sequence = sequence[1]
        yield from super()._sequence_to_key_events(sequence, alt)


def install() -> None:
    vars(linux_driver).update(
        XTermParser=_Parser,
        # One stray byte from the terminal would end the program.
        getincrementaldecoder=lambda name: partial(codecs.getincrementaldecoder(name), "ignore"),
    )
