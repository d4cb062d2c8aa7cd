"""The editor on a real pty, for what Pilot hides: it waits between keys and parses no bytes."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
import termios
import time

import pytest

from tests.support import IMPORTABLE, MAIN, eventually, home_bytes, rescued

LEAVE_FULL_SCREEN = b"\x1b[?1049l"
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
        ("\x1b[200~a \x1b[0m done\x1b[201~", "a \x1b[0m done"),
        ("one two\x1bb\r\x1bf!", "one \ntwo!"),
        ("ab\x1b[127;2u\x1b[57441;2u\x1b[13;2uc", "a\nc"),
        ("\x1b[0;;12371:12435:12395:12385:12399:19990:30028u", "こんにちは世界"),
    ],
)
def test_keys_in_one_burst_keep_their_order(terminal, tmp_path, burst, expected):
    editor = terminal("a.txt")
    editor.send((burst if isinstance(burst, bytes) else burst.encode()) + (SAVE + QUIT).encode())
    assert editor.exit_status() == 0
    assert (tmp_path / "a.txt").read_text() == expected


def test_an_escape_that_was_no_escape_leaves_no_menu(terminal, tmp_path):
    editor = terminal("a.txt").send("ab\x1b")
    time.sleep(0.15)
    assert editor.send("[Dx" + SAVE + QUIT).exit_status() == 0
    assert (tmp_path / "a.txt").read_text() == "axb"


def test_escape_and_a_bracket_typed_slowly_go_to_the_top(terminal):
    terminal().send("ab").wait_for("Col 3").send("\x1b[").wait_for("Col 1")


def test_a_terminal_that_stops_reading_cannot_hold_the_text_or_the_process(terminal, home):
    editor = terminal()
    termios.tcflow(os.open(f"/proc/{editor.child.pid}/fd/0", os.O_NOCTTY), termios.TCOOFF)
    for letter in "precious " * 10:
        editor.send(letter)
        time.sleep(0.01)
    editor.child.kill(signal.SIGTERM)
    eventually(lambda: not editor.child.isalive())
    assert b"precious " * 10 in rescued(home)


def test_a_terminal_that_goes_without_a_signal_ends_the_editor(terminal, home):
    deaf = "import signal, main; signal.signal(1, signal.SIG_IGN); signal.signal = lambda *_: 0"
    editor = terminal(command=(sys.executable, "-c", f"{deaf}; main.main()"), env=IMPORTABLE)
    editor.send("precious").wait_for("precious").child.ptyproc.fileobj.close()
    eventually(lambda: not editor.child.isalive())
    assert b"precious" in rescued(home)


def test_recover_opens_the_text_in_the_editor(terminal):
    first = terminal("a.txt").send("precious").wait_for("precious")
    first.child.kill(signal.SIGTERM)
    first.exit_status()
    terminal("recover", 1).wait_for("precious").wait_for("a.txt*")


def test_private_learns_nothing(terminal, home):
    for options, is_learnt in ((["--private"], False), ([], True)):
        terminal(*options, "a.txt").send(" red fox " + SAVE + QUIT).exit_status()
        assert (b"fox" in home_bytes(home)) == is_learnt


def test_a_burst_passes_through_a_dialog(terminal, tmp_path):
    assert terminal().send(f"one{SAVE}b.txt\r two{SAVE}{QUIT}").exit_status() == 0
    assert (tmp_path / "b.txt").read_text() == "one two"


@pytest.mark.parametrize("name", [["a.txt"], []])
@pytest.mark.parametrize("ending", ["SIGKILL", "SIGTERM", "SIGHUP", "closed terminal"])
def test_unsaved_text_survives(terminal, tmp_path, home, name, ending):
    first = terminal(*name).send("precious words").wait_for("precious words")
    if ending == "SIGKILL":
        eventually(lambda: b"words" in rescued(home))
    if ending == "closed terminal":
        first.child.ptyproc.fileobj.close()
        eventually(lambda: not first.child.isalive())
    else:
        first.child.kill(getattr(signal, ending))
        first.exit_status()
        assert (LEAVE_FULL_SCREEN in first.output) == (ending != "SIGKILL")
    second = terminal(*name).wait_for("Unsaved text")
    second.send("\r!" + SAVE + ("" if name else "a.txt\r") + QUIT)
    assert second.exit_status() == 0
    assert (tmp_path / "a.txt").read_text() == "precious words!"
    assert not list((home / "recovery").iterdir())


def test_unsaved_text_survives_a_crash(terminal):
    broken = "import tui.cli, tui.editor.editor as e; e.Editor._toggle_scores = lambda _: 1 / 0"
    broken += "; tui.cli.main()"
    first = terminal(command=(sys.executable, "-c", broken)).send("precious\x1bi")
    assert first.exit_status() == 1
    terminal().wait_for("Unsaved text").send("\r").wait_for("1 word")


@pytest.mark.parametrize("front_end", ["edit", "talk"])
def test_a_copy_that_a_crash_cut_short_is_not_left_behind(terminal, home, front_end):
    dies = "import os, main; move = os.replace"
    dies += "; os.replace = lambda a, b: os._exit(9) if b'secret' in a.read_bytes() else move(a, b)"
    first = terminal(
        front_end, command=(sys.executable, "-c", f"{dies}; main.main()"), env=IMPORTABLE
    )
    first.send("Dear ")
    eventually(lambda: b"dear" in rescued(home))
    assert first.send("secret").exit_status() == 9
    assert b"secret" in home_bytes(home)
    terminal(front_end).wait_for("Dear")
    assert b"secret" not in home_bytes(home)


def test_control_bytes_and_markup_stay_text(terminal, tmp_path):
    name = "[bold]\x1b]2;x\x07"
    (tmp_path / name).write_text("[/bold] \x1b]2;title\x07 \x9b 日本")
    editor = terminal(name).wait_for("[/bold] ␛]2;title␇ ▯ 日")
    editor.send(SAVE).wait_for("Saved [bold]␛]2;x␇")
    assert b"\x1b]2;" not in editor.output


def test_no_color_is_respected(terminal):
    editor = terminal(env={"NO_COLOR": "1"}).send("a\x1bi").wait_for("Context")
    cells = [cell for row in editor.screen.buffer.values() for cell in row.values()]
    assert {colour for cell in cells for colour in (cell.fg, cell.bg)} == {"default"}


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_it_serves_as_gits_editor(terminal, tmp_path):
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.org")
    alone = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_EDITOR": shlex.join([sys.executable, MAIN])}
    subprocess.run([*git, "init", "-q"], cwd=tmp_path, check=True)
    editor = terminal("commit", "--allow-empty", command=git, env=alone)
    assert editor.send(f"Thank you very m\t{SAVE}{QUIT}").exit_status() == 0
    subject = subprocess.check_output([*git, "log", "--format=%s"], cwd=tmp_path, text=True)
    assert subject == "Thank you very much\n"


def test_the_terminals_cursor_is_shown_at_the_focus(terminal):
    def is_between(before, after):
        cursor = editor.text and editor.screen.cursor
        line = editor.screen.display[cursor.y]
        is_there = line[: cursor.x].endswith(before) and line[cursor.x :].startswith(after)
        return is_there and not cursor.hidden

    editor = terminal()
    steps = ("zq", "zq", ""), ("\x06xy", "  xy", ""), ("\r\x1b", "", "s Save"), ("\x1b", "zq", "")
    for pressed, *around in steps:
        editor.send(pressed)
        eventually(lambda around=around: is_between(*around))
