"""Keys as a terminal with kitty's protocol sends them."""

import re

import pytest

from tui.terminal.parser import Parser

CTRL, CAPS_LOCK, NUM_LOCK = 4, 64, 128


def names(data):
    return [event.key for event in Parser().feed(data)]


def with_ctrl(key, base_key="", locks=0):
    alternates = f"::{ord(base_key)}" if base_key else ""
    return f"\x1b[{ord(key)}{alternates};{1 + CTRL + locks}u"


@pytest.mark.parametrize("locks", [0, CAPS_LOCK, NUM_LOCK, CAPS_LOCK + NUM_LOCK])
@pytest.mark.parametrize(
    ("keys", "base_keys", "expected"),
    [
        pytest.param("ыйяЫ", "sqzs", "sqzs", id="Russian"),
        pytest.param("сљ", "sq", "sq", id="Serbian"),
        pytest.param("я,", "sq", "sq", id="Bulgarian"),
        pytest.param("σ;ς", "sqw", "sqw", id="Greek"),
        pytest.param("ד/'", "sqw", "sqw", id="Hebrew"),
        pytest.param("หๆั", "sqy", "sqy", id="Thai"),
        pytest.param("soq", ";sx", "soq", id="Dvorak"),
        pytest.param("aqzé", "qaw2", "aqzé", id="AZERTY"),
        pytest.param("ğü", "e[", "ğü", id="Latin letters beyond ASCII"),
    ],
)
def test_a_shortcut_is_the_same_in_any_layout(keys, base_keys, expected, locks):
    sent = "".join(with_ctrl(key, base, locks) for key, base in zip(keys, base_keys, strict=True))
    assert names(sent) == [f"ctrl+{letter}" for letter in expected]


@pytest.mark.parametrize("locks", [0, CAPS_LOCK + NUM_LOCK])
@pytest.mark.parametrize(
    ("keys", "expected"),
    [("ыйясмЫі", "sqzcvss"), ("σζψΣς", "szcsw"), ("דזב", "szc"), ("سض", "sq"), ("sS", "ss")],
)
def test_without_a_base_key_a_script_has_its_usual_layout(keys, expected, locks):
    sent = "".join(with_ctrl(key, locks=locks) for key in keys)
    assert names(sent) == [f"ctrl+{letter}" for letter in expected]


def test_dvoraks_marks_are_not_the_letters_beneath_them():
    sent = with_ctrl("'", "q") + with_ctrl(",", "w") + with_ctrl(";", "z")
    assert names(sent) == ["ctrl+apostrophe", "ctrl+comma", "ctrl+semicolon"]


@pytest.mark.parametrize(
    ("sent", "expected"),
    [
        ("\x1b[27u\x1b[27;129u\x1b[1093::91;5u", ["escape"] * 3),
        ("\x1b[9;2u\x1b[9;130u\x1b[9;65u", ["shift+tab", "shift+tab", "tab"]),
        ("\x1b[57414;129u\x1b[57417u\x1b[57421;65u", ["enter", "left", "pageup"]),
        ("\x1b[1;133D\x1b[1;129P\x1b[13;65~", ["ctrl+left", "f1", "f3"]),
        ("\x1b[1080::98;3u\x1b[127;3u", ["ctrl+left", "ctrl+w"]),
        ("\x1b[1099:1067:115;6u", ["ctrl+shift+s"]),
        ("\x1b[9999999999::115;5u\x1b[1099::9999999;5u\x1b[57441;2u", []),
    ],
)
def test_other_keys_keep_their_names(sent, expected):
    assert names(sent) == expected


def test_the_keypad_and_shifted_keys_type_their_text():
    keypad = "".join(f"\x1b[{code};129u" for code in (57400, *range(57409, 57414), 57415, 57416))
    sent = keypad + "\x1b[32;2u\x1b[1099:1067:115;2u"
    assert "".join(event.character for event in Parser().feed(sent)) == "1./*-+=, Ы"


@pytest.mark.parametrize("save", ["\x1b[1099;5u", "\x1b[1099::115;197u"])
def test_a_russian_layout_writes_saves_and_quits(terminal, tmp_path, save):
    editor = terminal("a.txt").send("да é\x1b[57400;129u\x1b[57413;129u нет")
    editor.send(with_ctrl("ц", "w") + save + with_ctrl("й", "q"))
    assert editor.exit_status() == 0
    assert (tmp_path / "a.txt").read_text("utf-8") == "да é1+ "


def test_only_the_flags_in_use_are_asked_for_and_then_given_back(terminal):
    editor = terminal().send("\x1b[27u").wait_for("Words").send("q")
    assert editor.exit_status() == 0
    assert re.findall(rb"\x1b\[([<=>][\d;]*)u", editor.output) == [b">5", b"<"]
