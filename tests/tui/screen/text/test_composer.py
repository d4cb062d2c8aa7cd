import pytest

from tests.support import keys


@pytest.mark.parametrize(
    ("pressed", "expected"),
    [
        ("Thank you very m<tab>", "Thank you very much"),
        ("Thank you very m<tab>.", "Thank you very much."),
        ("Thank you very m<tab>,so", "Thank you very much, so"),
        ("Thank you very m<tab> so", "Thank you very much so"),
        ("Thank you very m<tab> ,", "Thank you very much ,"),
        ("Thank you very m<tab><enter>So", "Thank you very much\nSo"),
        ("Thank you v<tab><tab>", "Thank you very much"),
        ("Thank you very m<tab><backspace>", "Thank you very m"),
        ("Thank you very m<tab><f6>", "Thank you very m"),
        ("Thank you very m<tab><f6><ctrl+y>x", "Thank you very much x"),
        ("Thank you v<tab><tab><backspace>x", "Thank you very x"),
        ("On Tuesd<tab>'s", "On Tuesday's"),
        ("On Tuesd<tab>-ish", "On Tuesday-ish"),
        ('On Tuesd<tab>"Tuesd<tab>"x', 'On Tuesday "Tuesday" x'),
        ("On **Tuesd<tab>**x", "On **Tuesday** x"),
        ("On (Tuesd<tab>).x", "On (Tuesday). x"),
        ("TOMO<tab>", "TOMORROW"),
        ("I didn’<tab>", "I didn’t"),
        ("Thank you very m<escape>1", "Thank you very much"),
        ("Thank you much<home><ctrl+right><ctrl+right> v<tab> x", "Thank you very xmuch"),
        ("Thank you very now<ctrl+left><tab>", "Thank you very much now"),
        ("parent's<left><left><tab>", "parent's"),
    ],
)
def test_keys_write(editor, pressed, expected):
    keys(editor, pressed)
    assert editor.buffer.text == expected


def test_a_word_after_punctuation_gets_its_space(editor):
    keys(editor, "Well,")
    third = editor.suggestions[2].text
    keys(editor, "<f3>")
    assert editor.buffer.text == f"Well, {third}"


def test_keys_saved_follow_undo(editor):
    keys(editor, "Thank you very m<tab>")
    assert editor.buffer.keys_saved == len("uch ") - 1
    keys(editor, "<backspace>")
    assert editor.buffer.keys_saved == 0


def test_undo_takes_back_a_word_at_a_time_without_limit(editor):
    keys(editor, "one two, " * 200)
    keys(editor, "<f6>" * 399)
    assert editor.buffer.text == "one "


def test_backspace_takes_a_whole_flag(editor):
    keys(editor, "a🇫🇷🇬🇧<backspace>")
    assert editor.buffer.text == "a🇫🇷"
