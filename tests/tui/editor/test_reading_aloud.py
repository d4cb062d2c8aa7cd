"""Speaking part of a document."""

import sys

import pytest

from models.text.sentences import sentence_at
from tests.support import eventually, keys


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("One. Ask Dr. L|ee now. Three.", "Ask Dr. Lee now."),
        ("One. Two! |", "Two!"),
        ("one\r\ntwo\r\n|", "two"),
        ("One. |Two.", "Two."),
    ],
)
def test_the_sentence_at_the_cursor(english, text, expected):
    plain = text.replace("|", "")
    assert (
        plain[slice(*sentence_at(plain, text.index("|"), english.language.tokenizer))] == expected
    )


def test_speech_goes_to_standard_input_and_does_not_block(open_editor, tmp_path):
    heard, go = tmp_path / "heard", tmp_path / "go"
    program = f"""import os, sys, time
while not os.path.exists({str(go)!r}): time.sleep(0.01)
open({str(heard)!r}, "w").write(sys.stdin.read())"""
    editor = open_editor(speech_command=[sys.executable, "-c", program])
    keys(editor, "First.\n\nSay $(this); `now`<f11> more")
    go.touch()
    eventually(lambda: heard.exists() and heard.read_text() == "Say $(this); `now`\n")


def test_with_no_speech_program_the_message_says_what_to_install(editor, monkeypatch):
    monkeypatch.setenv("PATH", "")
    keys(editor, "Hello<f11>")
    editor.speaker.queue.wait()
    program = "powershell" if sys.platform == "win32" else "espeak-ng"
    assert f"install {program}" in editor.notices.message


@pytest.mark.parametrize(
    ("complaint", "is_told"),
    [("error: No such file or directory", True), ("[info] Loaded voice in 0.2 seconds", False)],
)
def test_speech_that_only_complains_is_reported(open_editor, tmp_path, complaint, is_told):
    program = f"import sys; sys.stdin.read(); print({complaint!r}, file=sys.stderr)"
    editor = open_editor(speech_command=[sys.executable, "-c", program])
    keys(editor, "I need help<f11>")
    editor.speaker.queue.wait()
    assert ("Nothing was heard" in editor.notices.message) == is_told


@pytest.mark.parametrize(
    ("pressed", "expected"),
    [
        ("I do not want tea, milk, etc. with my pills.", ...),
        ("I do not want... that one.", ...),
        ('"Stop!" she said.', ...),
        ("hlp<tab>", "I need help. Come now."),
        ("Old.\n\nNo. Yes", "No. Yes"),
        ("No. Yes.<f11> Not that. This.", "Not that. This."),
        ("No. Yes.<f11><f11>", "No. Yes."),
        ("One. Two. Six.<f11><home>Ten. <end>", "Ten. One. Two. Six."),
    ],
)
def test_speech_says_all_that_is_new_in_the_paragraph(open_editor, tmp_path, pressed, expected):
    heard = tmp_path / "heard"
    program = f"import sys; said = sys.stdin.read(); open({str(heard)!r}, 'w').write(said)"
    editor = open_editor(
        speech_command=[sys.executable, "-c", program],
        abbreviations={"hlp": "I need help. Come now."},
    )
    keys(editor, pressed + "<f11>")
    expected = pressed if expected is ... else expected
    eventually(lambda: heard.exists() and heard.read_text() == expected + "\n")
