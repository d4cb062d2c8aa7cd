"""Keys whose bytes arrive slowly."""

import pytest

from tui.terminal.parser import NOT_ESCAPE, Parser


@pytest.mark.parametrize(
    "parts", [["\x1b", "[D"], ["\x1b[", "D"], ["\x1b", "[", "D"], ["\x1b", "OD"]]
)
def test_a_key_whose_bytes_come_apart_is_still_that_key(parts):
    now, names = [0.0], []
    parser = Parser(lambda: now[0])
    for part in parts:
        names += [event.key for event in parser.feed(part)]
        now[0] += 0.15
        names += [event.key for event in parser.tick()]
    assert names in (["left"], ["escape", NOT_ESCAPE, "left"])
