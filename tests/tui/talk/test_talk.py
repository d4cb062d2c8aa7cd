import json
import sys
import zipfile

import pytest

from core.talk.finder import Finder
from core.user.settings import Settings
from tests.support import eventually, home_bytes, keys, rescued, run, stored
from tui.editor.editor import Editor
from tui.screen.dialog import Sign
from tui.screen.files.text_file import TextFile
from tui.talk.app import TalkingApp
from tui.talk.talk import Talk


def kept(open_talk):
    return [each.text for each in open_talk().conversation.history]


def test_enter_speaks_keeps_and_learns_the_message(talk, open_talk, heard):
    keys(talk, "No. Thank you very m<tab>\n")
    assert heard == kept(open_talk) == ["No. Thank you very much"]
    assert (talk.buffer.text, stored(talk)["much"]) == ("", 1)


def test_the_conversation_is_the_context(talk):
    keys(talk, "Is Zorblat here?\nTell Zo")
    assert talk.suggestions[0].text == "Zorblat"


@pytest.mark.parametrize("typed", ["", "coul", "cytm", "ctm", "turn", "turn me"])
def test_a_sentence_that_was_said_is_found(talk, heard, typed):
    keys(talk, "Could you turn me\n" * 2)
    talk.session.workspace.writes.wait()
    talk.document.suggester.refresh()
    keys(talk, typed)
    keys(talk, f"<f{6 + talk.sentences.index('Could you turn me')}>\n")
    assert heard == ["Could you turn me"] * 3


def test_twice_said_beats_thousands_said_once():
    once = [f"I need the {n} things" for n in range(5000)]
    finder = Finder([*once, *["I need the toilet"] * 2], {})
    assert all(finder.find(typed, 3, bool)[0] == "I need the toilet" for typed in ("", "i", "int"))


def test_a_rude_or_blocked_sentence_is_not_offered(talk):
    keys(talk, "oh shit\noh dear\noh my\n")
    talk.session.workspace.words("en").block("dear")
    talk.session.workspace.writes.wait()
    keys(talk, "oh")
    assert "oh my" in talk.sentences
    assert not {"oh shit", "oh dear"} & set(talk.sentences)


def test_quick_replies_leave_the_message_alone_even_over_the_menu(open_talk, heard):
    talk = open_talk(replies={"call": "Nurse!"})
    keys(talk, "I wan<f9><pagedown>`<escape><f12>t")
    assert (heard, talk.buffer.text) == (["Yes", "No", "Wait, I am typing", "Nurse!"], "I want")


def test_an_earlier_message_can_be_said_again_or_changed(talk, heard):
    keys(talk, "one\ntwo\nthr<up><up> more\nee<up><down>\n")
    assert heard == ["one", "two", "one more", "three"]
    keys(talk, "<ctrl+o>3s")
    assert heard[-1] == "two"


def test_the_bank_is_reached_by_its_groups(talk):
    keys(talk, "<ctrl+f>11")
    assert talk.buffer.text == "Can you help me, please?"


@pytest.mark.parametrize(
    "pressed",
    [
        "My password is walnut\n",
        "What is the wifi password?\nwalnut\n",
        "walnut\nis my password\n",
        "zwalnutq\n",
        "Use walnut42x to get in\n",
        "<escape>pI like walnut\n<escape>p<up>\n",
        "I like walnut\n<ctrl+o>1d",
    ],
)
def test_the_history_leaves_out_secrets_and_what_is_private_or_deleted(talk, open_talk, pressed):
    keys(talk, "Hello\n" + pressed)
    assert "Hello" in kept(open_talk)
    assert "walnut" not in " ".join(kept(open_talk))


@pytest.mark.parametrize("pressed", ["My password is walnut\n", "What is the password?\nwalnut\n"])
def test_a_secret_is_not_learnt_either(talk, home, pressed):
    keys(talk, pressed)
    stored(talk)
    assert b"walnut" not in home_bytes(home)


def test_forgetting_a_word_reaches_the_history(talk, open_talk, home):
    keys(talk, "Ask Zorblat's cat\nHello\n")
    stored(talk)
    run("words", "forget", "zorblat")
    assert kept(open_talk) == ["Hello"]
    assert b"orblat" not in home_bytes(home)


def test_a_message_in_progress_is_back_after_a_quit_and_the_editor_does_not_ask(
    talk, open_talk, open_editor
):
    keys(talk, "half a mess<ctrl+q>")
    assert talk.has_quit
    editor = open_editor()
    assert (editor.notices.dialog, editor.notices.message) == (None, "")
    assert open_talk().buffer.text == "half a mess"


def test_a_message_in_progress_survives_a_crash(terminal, home):
    first = terminal("talk").send("precious").wait_for("precious")
    eventually(lambda: b"precious" in rescued(home))
    first.child.kill(9)
    first.exit_status()
    terminal("talk").wait_for("precious")


def test_messages_wait_their_turn(open_talk, tmp_path):
    program = (
        f"import sys, time; time.sleep(0.1); open({str(tmp_path / 'heard')!r}, 'a').write(input())"
    )
    talk = open_talk(speech_command=[sys.executable, "-c", program])
    keys(talk, "a\nb\nc\n")
    talk.speaker.queue.wait()
    assert (tmp_path / "heard").read_text() == "abc"


@pytest.mark.parametrize("command", [["no-such-program"], [sys.executable, "-c", "exit(1)"]])
def test_when_speech_fails_the_message_is_shown_large_with_the_bell(open_talk, command):
    talk, rings = open_talk(speech_command=command), []
    talk.notices.ring = lambda: rings.append(1)
    keys(talk, "Help\n")
    eventually(lambda: rings)
    assert isinstance(talk.notices.dialog, Sign)
    assert talk.notices.dialog.texts == ["Help"]
    keys(talk, "x")
    assert (talk.notices.dialog, talk.buffer.text) == (None, "x")


async def test_talk_is_reached_from_the_editor_and_left_again(session, heard):
    editor = Editor(session, TextFile(), Settings(), Talk.beside)
    async with (app := TalkingApp(editor)).run_test() as pilot:
        await pilot.press("a", "escape", "7", "h", "i", "enter", "ctrl+l")
        assert "██" in "".join(s.text for line in app.query_one("#dialog").lines for s in line)
        await pilot.press("ctrl+q", "b")
    assert (heard, editor.buffer.text, editor.has_quit) == (["hi"], "ab", False)
    editor.close()


BOARD = {
    "format": "open-board-0.1",
    "name": "Drinks",
    "locale": "en",
    "buttons": [
        {"id": 1, "label": "tea", "vocalization": "I would like\nsome tea"},
        {"id": 2, "label": "# 1 fan"},
        {"id": 3, "label": "More", "load_board": {"path": "b.obf"}},
        {"id": 4, "label": "a", "action": "+a"},
        {"id": 5, "label": ":milk"},
    ],
    "grid": {"rows": 2, "columns": 3, "order": [[2, None, 1], [3, 4, 5]]},
    "strings": {"en": {":milk": "Milk, please"}},
}


@pytest.mark.parametrize("name", ["a.obf", "a.obz"])
def test_open_board_files_join_the_bank_once(tmp_path, open_talk, name):
    (tmp_path / "a.obf").write_text(json.dumps(BOARD), "utf-8-sig")
    with zipfile.ZipFile(tmp_path / "a.obz", "w") as archive:
        archive.writestr("manifest.json", json.dumps({"root": "boards/a.obf"}))
        archive.write(tmp_path / "a.obf", "boards/a.obf")
    assert [run("phrases", "import", tmp_path / name)[1][:7] for _ in range(2)] == [
        "Added 3",
        "Added 0",
    ]
    bank = open_talk().conversation.bank
    assert bank["Drinks"] == ["# 1 fan", "I would like some tea", "Milk, please"]
    assert "I need suction." in bank["Equipment"]


@pytest.mark.parametrize(
    "content", [b"", b"[]", b'{"buttons": []}', b'{"buttons": [1]}', b"PK\3\4"]
)
def test_a_bad_board_gets_one_line_and_changes_nothing(tmp_path, home, content):
    (tmp_path / "a.obf").write_bytes(content)
    status, _, error = run("phrases", "import", tmp_path / "a.obf")
    assert (status, error.count("\n"), home.exists()) == (1, 1, False)


def test_a_carer_can_edit_the_bank_in_any_editor(open_talk, home):
    assert run("phrases")[1] == f"{home / 'phrases.txt'}\n"
    (home / "phrases.txt").write_bytes("Café time\r\n\r\n#Pets\r\n Feed Rex \r\n".encode("utf-16"))
    assert open_talk().conversation.bank == {"Phrases": ["Café time"], "Pets": ["Feed Rex"]}
    (home / "phrases.txt").write_bytes(b"\0\1")
    assert "phrases.txt" in open_talk().notices.message


def test_a_message_in_progress_survives_a_look_at_the_history(open_talk):
    keys(talk := open_talk(), "Hello\nprecious<up>")
    assert talk.buffer.text == "Hello"
    talk.close()
    assert open_talk().buffer.text == "precious"
