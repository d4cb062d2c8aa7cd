"""The editor on a real pty, for what Pilot hides: it waits between keys and parses no bytes."""

import pytest

SAVE, QUIT = "\x13", "\x11"


@pytest.mark.parametrize(
    ("burst", "expected"),
    [
        ("Thank you very m\t.", "Thank you very much."),
        ("Thank you v\tm\tx", "Thank you very much x"),
        ("abx\x7fcd", "abcd"),
        ("Thank you very m\x1b1!", "Thank you very much!"),
        ("one two\x1buthree\x1b[D\x1b[D-", "one thr-ee"),
        (b"a\xffb", "ab"),
        ("\x1b[200~a\tb\rc\x1b[201~!", "a\tb\nc!"),
    ],
)
def test_keys_in_one_burst_keep_their_order(terminal, tmp_path, burst, expected):
    editor = terminal("a.txt")
    editor.send((burst if isinstance(burst, bytes) else burst.encode()) + (SAVE + QUIT).encode())
    assert editor.exit_status() == 0
    assert (tmp_path / "a.txt").read_text() == expected


def test_a_burst_passes_through_a_dialog(terminal, tmp_path):
    assert terminal().send(f"one{SAVE}b.txt\r two{SAVE}{QUIT}").exit_status() == 0
    assert (tmp_path / "b.txt").read_text() == "one two"
