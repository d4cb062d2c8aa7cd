"""Every message is heard, and the screen tells the truth about it."""

import json
import sys

import pytest

from core.speech.utterance import Delivery
from tests.support import eventually, keys, logged, posix_only, slow_voice
from tui.screen.dialog import Prompt, Sign
from tui.screen.widgets.bars import status_line

FAILING = [sys.executable, "-c", "exit(1)"]


@pytest.fixture
def log(tmp_path):
    return tmp_path / "log"


@pytest.fixture
def voice(log, tmp_path):
    return slow_voice(log, tmp_path / "gate")


def let_speak(writer, log):
    log.with_name("gate").touch()
    writer.speaker.queue.wait()
    return logged(log, "heard")


def deliveries(talk):
    return {each.text: each.delivery for each in talk.conversation.history}


def test_a_reply_waits_for_the_message_and_the_history_shows_each_state(open_talk, voice, log):
    talk = open_talk(speech_command=voice)
    keys(talk, "Do not move me yet\nI am dizzy\n")
    eventually(lambda: logged(log, "begun"))
    keys(talk, "<f9>")
    assert deliveries(talk) == {
        "Do not move me yet": Delivery.SPEAKING,
        "I am dizzy": Delivery.WAITING,
        "Yes": Delivery.WAITING,
    }
    assert let_speak(talk, log) == ["Do not move me yet", "Yes", "I am dizzy"]
    assert set(deliveries(talk).values()) == {Delivery.SPOKEN}


def test_the_call_interrupts_and_nothing_interrupts_the_call(open_talk, voice, log):
    talk = open_talk(speech_command=voice)
    keys(talk, "A long story\n")
    eventually(lambda: logged(log, "begun"))
    keys(talk, "<f12><f11>")
    eventually(lambda: logged(log, "begun") == ["A long story", "I need help!"])
    assert let_speak(talk, log) == ["I need help!", "A long story", "Wait, I am typing"]


def test_a_reply_key_that_is_held_down_does_not_fill_the_queue(open_talk, voice, log):
    talk = open_talk(speech_command=voice)
    keys(talk, "Hello\n" + "<f9>" * 50)
    assert let_speak(talk, log).count("Yes") <= 4


@pytest.mark.parametrize("stop", ["<ctrl+p>", "<escape>s", "<ctrl+f><ctrl+p>"])
def test_stop_empties_the_queue_and_the_history_remembers_it(open_talk, voice, log, stop):
    talk = open_talk(speech_command=voice)
    keys(talk, "one\ntwo\n")
    eventually(lambda: logged(log, "begun"))
    keys(talk, stop + "three\n")
    eventually(lambda: "three" in logged(log, "begun"))
    assert let_speak(talk, log) == ["three"]
    expected = {"one": Delivery.STOPPED, "two": Delivery.STOPPED, "three": Delivery.SPOKEN}
    assert deliveries(talk) == deliveries(open_talk()) == expected


def test_the_editor_queues_new_text_starts_the_same_text_over_and_stops(open_editor, voice, log):
    editor = open_editor(speech_command=voice)
    keys(editor, "One.<f11>")
    eventually(lambda: logged(log, "begun"))
    keys(editor, "<f11>")
    eventually(lambda: logged(log, "begun") == ["One.", "One."])
    keys(editor, " Two.<f11><ctrl+e>")
    assert "Speaking +2" in "".join(span.text for span in status_line(editor, 80))
    heard = let_speak(editor, log)
    assert (heard[0], heard[1][:2], heard[-1]) == ("One.", "1,", "Two.")
    log.with_name("gate").unlink()
    keys(editor, " Three.<f11><escape>6")
    editor.speaker.queue.wait()
    assert "Three." not in let_speak(editor, log)


def test_each_failed_message_joins_the_sign_and_typing_on_does_not_take_it_down(open_talk):
    talk, signs = open_talk(speech_command=FAILING), []
    talk.notices.later = signs.append
    keys(talk, "one\ntwo\nthr")
    talk.speaker.queue.wait()
    for show in signs:
        show()
    keys(talk, "ee")
    assert (talk.notices.dialog.texts, talk.buffer.text) == (["one", "two"], "three")
    keys(talk, "<escape>")
    assert talk.notices.dialog is None
    assert set(deliveries(open_talk()).values()) == {Delivery.FAILED}


def test_the_editor_shows_a_sign_too_and_keeps_the_question_that_it_covers(open_editor):
    editor, signs = open_editor(speech_command=FAILING), []
    editor.notices.later = signs.append
    keys(editor, "Help me.<f11><ctrl+f>me")
    editor.speaker.queue.wait()
    signs[0]()
    assert isinstance(editor.notices.dialog, Sign)
    keys(editor, "<escape>")
    assert isinstance(editor.notices.dialog, Prompt)
    assert editor.notices.dialog.field.text == "me"


@pytest.mark.parametrize("over", ["<escape>", "<ctrl+f>", "<ctrl+f>1", "<escape>+", "<escape>h"])
def test_the_calls_single_key_works_over_any_question(talk, heard, over):
    keys(talk, over + "\\" + over + "`")
    assert heard == ["I need help!", "Wait, I am typing"]


def test_the_keys_that_a_menu_shows_work_while_it_is_open(talk, open_editor, tmp_path):
    keys(talk, "<escape><ctrl+q>")
    assert talk.has_quit
    editor = open_editor(tmp_path / "a.txt")
    keys(editor, "hi<escape><f7><escape><ctrl+o>")
    assert ((tmp_path / "a.txt").read_text(), editor.notices.dialog.title) == ("hi", "Open")


@pytest.mark.parametrize("draft", ["I was awake at three. ", "I was awake at three."])
def test_a_phrase_is_added_to_the_message(talk, draft):
    keys(talk, draft + "<ctrl+f>11")
    assert talk.buffer.text == "I was awake at three. Can you help me, please?"
    keys(talk, "<ctrl+z>")
    assert talk.buffer.text == draft


def test_a_changed_message_from_the_history_and_the_one_set_aside_both_survive(talk, open_talk):
    keys(talk, "Hello\nprecious<up> there<ctrl+q>")
    assert open_talk().buffer.text == "precious Hello there"


def test_a_message_that_cannot_be_kept_is_printed(terminal, home):
    home.mkdir()
    (home / "recovery").write_text("in the way")
    talk = terminal("talk").send("precious words\x11")
    assert talk.exit_status() == 1
    assert b"It was:\r\nprecious words" in talk.output


@posix_only
@pytest.mark.parametrize("is_stopped", [False, True])
def test_a_quit_waits_for_the_queue_unless_it_is_stopped(terminal, home, voice, log, is_stopped):
    home.mkdir()
    (home / "settings.toml").write_text(f"speech_command = {json.dumps(voice)}")
    talk = terminal("talk").send("Good night\rSleep well\r").wait_for("waiting")
    assert "speaking" in next(line for line in talk.text.splitlines() if "Good night" in line)
    talk.send("\x11").wait_for("still speaking")
    talk.send("\x03") if is_stopped else log.with_name("gate").touch()
    assert talk.exit_status() == 0
    assert logged(log, "heard") == ([] if is_stopped else ["Good night", "Sleep well"])
