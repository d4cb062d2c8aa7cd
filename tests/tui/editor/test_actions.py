import sys
import threading

import pytest

from core.speech.unspoken import sentence_at
from tests.support import eventually, keys


@pytest.mark.parametrize(
    ("pressed", "expected"),
    [
        ("one two, <f10>", "one "),
        ("a cat, a Cat<escape>fcat<enter><escape>gdog", "a cat, a dog"),
        ("a.b axb<escape>f.<enter>!", "a!b axb"),
        (r"a a a a<escape>ra<enter>\1a<enter>yna", r"\1a a \1a \1a"),
        ("a a a<escape>ra<enter>b<enter>a<f6>", "a a a"),
        ("a<enter>b<enter>c<escape>l2<enter>x", "a\nxb\nc"),
        ("one two<escape>e<escape>,<escape>x<escape>[<escape>v", "twoone "),
        ("ab<escape>z<escape>c<escape>]<escape>v", "abab"),
        ("a<escape>tb", "a\tb"),
        ("gone<escape>ndnew", "new"),
        (
            "- Thank you very m<tab><enter><backspace># Thank you very m<tab>",
            "- Thank you very much\n# Thank you very much",
        ),
        ("long line<enter>a<enter>long line<up><up>!", "long line!\na\nlong line"),
    ],
)
def test_single_keys_reach_the_actions(editor, pressed, expected):
    keys(editor, pressed)
    assert editor.buffer.text == expected


def test_repeats_of_a_key_are_ignored_while_it_is_held(open_editor):
    editor = open_editor(ignore_repeats_ms=200)
    for key, when in [("a", 1), ("a", 1.15), ("a", 1.3), ("b", 1.31), ("b", 1.6)]:
        editor.press(key, key, when)
    assert editor.buffer.text == "abb"


def test_digits_pick_except_in_a_number(open_editor):
    editor = open_editor(digits_pick=True)
    keys(editor, "Thank you very m1<escape>92<enter>1.5")
    assert editor.buffer.text == "Thank you very much 21.5"


def test_settings_shape_the_list_and_the_keys(open_editor):
    editor = open_editor(suggestions=2, automatic_space=False, keys={"accept": ";", "undo": "tab"})
    keys(editor, "Thank you very m")
    assert len(editor.suggestions) == 2
    keys(editor, ";x y<tab>")
    assert editor.buffer.text == "Thank you very muchx "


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
    ("seconds", "setting", "gives_way"), [(2, 1000, 1), (0.2, 1000, 0), (2, 0, 0)]
)
def test_words_that_were_read_and_typed_past_give_way(open_editor, seconds, setting, gives_way):
    editor = open_editor(fresh_words_ms=setting)
    editor.session.clock = lambda: 0
    keys(editor, "We must c")
    top, *others = before = [each.word for each in editor.suggestions]
    editor.session.clock = lambda: seconds
    keys(editor, top[1])
    after = [each.word for each in editor.suggestions]
    assert after[0] == top
    assert set(others).isdisjoint(after) == gives_way
    keys(editor, "<backspace>")
    assert [each.word for each in editor.suggestions] == before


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


@pytest.mark.parametrize("trouble", ["does not answer", "failed"])
def test_a_broken_clipboard_is_a_message_and_our_own_serves(editor, monkeypatch, trouble):
    release = threading.Event()

    def broken(*_):
        if trouble == "failed":
            raise Exception("Error pasting from clipboard")
        release.wait()

    monkeypatch.setattr("pyperclip.copy", broken)
    monkeypatch.setattr("pyperclip.paste", broken)
    monkeypatch.setattr("tui.screen.clipboard.PATIENCE_SECONDS", 0.2)
    keys(editor, "ab<ctrl+a><ctrl+c>")
    eventually(lambda: trouble in editor.notices.message)
    keys(editor, "<end><ctrl+v>")
    assert editor.buffer.text == "abab"
    release.set()


def test_menu_letters_work_in_another_layout(editor):
    keys(editor, "one two<escape>ц")
    assert editor.buffer.text == "one "
