import pytest

from tests.support import keys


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


def test_quit_asks_about_unsaved_text(editor):
    keys(editor, "x<ctrl+q>")
    assert not editor.has_quit
    keys(editor, "<escape><ctrl+q>d")
    assert editor.has_quit


def test_every_action_has_its_own_single_menu_key(editor):
    actions = editor.keymap.actions
    menu_keys = [actions[name].menu_key for name in actions.keys() - {"accept", "menu"}]
    assert all(len(key) == 1 for key in menu_keys)
    assert len(set(menu_keys)) == len(menu_keys)
