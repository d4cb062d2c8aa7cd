"""Any file opens, and is saved with the same bytes."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from models.errors import ForewordError
from tests.support import keys, posix_only
from tui.printable import printable
from tui.screen.files.text_file import open_file
from tui.screen.text.limits import LONGEST_LINE, MOST_CHARACTERS

ENCODINGS = [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be")]
ENCODINGS += [("", "cp1252")]
PIECES = [
    "the ",
    "café ",
    "\n",
    "\r\n",
    "\r",
    "\t",
    "\f",
    "\x1b[0m",
    "\u2028",
    "😀",
    "e\u0301",
    "日",
]
KEYS = "a b . <enter> <tab> <f2> <backspace> <delete> <f10> <left> <right> <down> <up> <end>"
KEYS += " <shift+down> <shift+right> <ctrl+x> <ctrl+v> <f6> <ctrl+y>"


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.sampled_from(PIECES), max_size=20).map("".join),
    st.sampled_from(ENCODINGS),
    st.lists(st.sampled_from(KEYS.split()), max_size=25),
)
def test_open_edit_undo_save_returns_the_same_bytes(open_editor, note, text, encoding, pressed):
    data = (encoding[0] + text).encode(encoding[1], "ignore")
    note.write_bytes(data)
    editor = open_editor(note)
    keys(editor, "".join(pressed) + "<f6>" * len(pressed) + "<f7>")
    assert editor.notices.message.startswith("Saved")
    keys(editor, "<ctrl+q>")
    assert note.read_bytes() == data


@pytest.mark.parametrize(("bom", "encoding"), ENCODINGS)
def test_a_save_changes_only_what_was_edited(open_editor, note, bom, encoding):
    note.write_bytes(f"{bom}25°C\r\nb\fc\nd\re".encode(encoding))
    editor = open_editor(note)
    assert editor.buffer.text.startswith("25°C")
    keys(editor, "<down><end>!<enter><f7>")
    assert note.read_bytes() == f"{bom}25°C\r\nb\fc!\r\n\nd\re".encode(encoding)


@pytest.mark.parametrize("good", ["I don’t like the café.", "She said “yes”."])
def test_a_bad_byte_in_utf8_is_marked_and_kept(open_editor, note, good):
    data = good.encode() + b"\nbad \xe9\n"
    note.write_bytes(data)
    editor = open_editor(note)
    assert printable(editor.buffer.text) == f"{good}␊bad ▯␊"
    keys(editor, "<ctrl+a><ctrl+x><ctrl+v>→<f7>")
    assert note.read_bytes() == data + "→".encode()


@settings(max_examples=100, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.binary(max_size=30).filter(lambda data: b"\0" not in data and data[:1] < b"\xfe"))
def test_any_bytes_without_a_nul_open_and_are_kept(open_editor, note, data):
    note.write_bytes(b" " + data)
    editor = open_editor(note)
    keys(editor, "<ctrl+home>x<f7><ctrl+q>")
    assert note.read_bytes() == b"x " + data


@pytest.mark.parametrize("encoding", ["mac-roman", "koi8-r"])
def test_another_old_encoding_is_read_and_named(open_editor, note, encoding):
    text = "Я говорю по-русски" if encoding == "koi8-r" else "I don’t know"
    note.write_bytes(text.encode(encoding))
    editor = open_editor(note)
    assert (editor.buffer.text, "--encoding" in editor.notices.message) == (text, True)


def test_whatever_is_saved_opens(open_editor, note):
    editor = open_editor(note)
    editor.paste(("я" * 999 + "\n") * 11_000)
    keys(editor, "<f7>")
    assert note.stat().st_size > 21e6
    assert open_file(note).saved_text == editor.buffer.text
    keys(editor, "<ctrl+q>")
    note.write_text("a" * LONGEST_LINE + "\nb")
    editor = open_editor(note)
    for pressed in ("<ctrl+home>x", "<end><ctrl+end><home><backspace>"):
        keys(editor, pressed)
        assert "limit" in editor.notices.message
    assert not editor.document.modified


def test_the_encoding_can_be_named(note):
    note.write_bytes("Привет".encode("koi8-r"))
    assert open_file(note, "koi8-r").saved_text == "Привет"
    assert "not UTF-8" in open_file(note, "utf-8").remark


@pytest.mark.parametrize("size", [MOST_CHARACTERS + 1, LONGEST_LINE + 1])
def test_a_file_past_a_limit_is_refused(note, size):
    note.write_bytes(b"a" * size)
    with pytest.raises(ForewordError, match="limit"):
        open_file(note)


@posix_only
def test_a_save_keeps_permissions_and_writes_through_links(open_editor, note):
    note.chmod(0o640)
    link = note.with_name("link.txt")
    link.symlink_to(note)
    keys(open_editor(link), "x<f7>")
    assert (link.is_symlink(), note.read_text()) == (True, "xold")
    assert note.stat().st_mode & 0o777 == 0o640
