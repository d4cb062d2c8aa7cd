"""Which keys run actions."""

import pytest

from tests.support import keys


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


def test_menu_letters_work_in_another_layout(editor):
    keys(editor, "one two<escape>ц")
    assert editor.buffer.text == "one "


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
