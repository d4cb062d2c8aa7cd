"""Opening talk mode over the editor, and leaving it."""

import threading

import pytest

from core.policy import OffenceLevel
from core.user.settings import Settings
from tests.support import eventually, keys, logged, rescued, shown, slow_voice
from tui.editor.editor import Editor
from tui.screen.app import ScreenApp
from tui.screen.files import claims
from tui.screen.files.text_file import open_file
from tui.screen.mode_stack import ModeStack
from tui.talk.talk import Talk

TALK, QUIT = "<escape>7", "<ctrl+q>"


@pytest.fixture
def modes():
    stack = ModeStack()
    yield stack
    stack.close()


@pytest.fixture
def start(modes, session):
    def start(path=None, **entries):
        def open_talk(_):
            modes.open(Talk.over(editor))

        editor = Editor(session, open_file(path), Settings(**entries), open_talk)
        modes.open(editor)
        return editor

    return start


def visit_talk(modes, pressed):
    keys(modes.current, TALK)
    assert isinstance(modes.current, Talk)
    keys(modes.current, pressed + QUIT)


async def test_talk_is_reached_from_the_editor_and_left_again(start, modes, heard):
    editor = start()
    async with (app := ScreenApp(modes)).run_test() as pilot:
        await pilot.press("a", "escape", "7", "h", "i", "enter", "ctrl+l")
        assert "██" in shown(app, "#dialog")
        await pilot.press("ctrl+q", "b")
        assert shown(app, "#above-text") == ""
        assert shown(app, "#above-list")[:5] in ("", " Ins ")  # the phrase's row, and no sentence's
        assert len(app.query_one("#above-list").lines) == 1
    assert (heard, editor.buffer.text, editor.has_quit) == (["Hi"], "ab", False)


def test_many_visits_leave_no_thread_or_lock(start, modes, heard, home):
    start()
    visit_talk(modes, "Hello\n")  # which starts the thread that writes to the store
    threads = set(threading.enumerate())
    for _ in range(20):
        visit_talk(modes, "a")
    assert claims.survey(claims.MESSAGE)[0] == 0
    assert len(list(home.rglob("message-*"))) == 1
    assert rescued(home).endswith(b"\n" + b"a" * 20)
    eventually(lambda: threads.issuperset(threading.enumerate()))


def test_a_message_is_still_spoken_after_talk_is_left(start, modes, tmp_path):
    log, gate = tmp_path / "log", tmp_path / "gate"
    editor = start(speech_command=slow_voice(log, gate))
    visit_talk(modes, "one\ntwo\n")
    gate.touch()
    editor.speaker.queue.wait()
    assert logged(log, "heard") == ["One", "Two"]


def test_safe_and_private_mode_carry_over_both_ways(start, modes, home):
    editor = start()
    keys(editor, "walrus")
    visit_talk(modes, "<escape>m<escape>p")
    policy = editor.session.policy
    assert (policy.level != OffenceLevel.SAFE, policy.private, rescued(home)) == (True, True, b"")
    visit_talk(modes, "<escape>m<escape>p")
    policy = editor.session.policy
    assert (policy.level, policy.private) == (OffenceLevel.SAFE, False)
    assert rescued(home).endswith(b"walrus")


def test_a_file_of_secrets_stays_private_whatever_is_chosen_in_talk(start, modes, tmp_path):
    editor = start(tmp_path / ".env")
    visit_talk(modes, "<escape>p")
    assert editor.session.policy.private


def test_an_end_during_talk_keeps_both_texts(start, modes, home):
    keys(start(), "letter" + TALK)
    keys(modes.current, "greeting")
    assert modes.close() == ["your unsaved text is kept; start again to restore it"]
    assert b"letter" in rescued(home)
    assert b"greeting" in rescued(home)
    assert not list(home.rglob("*.lock"))


def test_wrong_keys_for_talk_leave_the_editor_on_screen(start, modes):
    editor = start(talk_keys={"fly": "f1"})
    keys(editor, TALK)
    assert (modes.current, claims.survey(claims.MESSAGE)[0]) == (editor, 0)
    assert "no action is called fly" in editor.notices.message
