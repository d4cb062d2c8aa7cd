import errno
import os

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from models.errors import ForewordError
from tests.support import eventually, is_private, keys, posix_only, run
from tui.printable import printable
from tui.screen.files.text_file import open_file
from tui.screen.text.limits import LONGEST_LINE, MOST_CHARACTERS
from tui.screen.widgets.bars import status_line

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


@pytest.fixture
def note(tmp_path):
    (tmp_path / "note.txt").write_text("old")
    return tmp_path / "note.txt"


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
    keys(editor, "x<f7><ctrl+q>")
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
    for pressed in ("x", "<end><ctrl+end><home><backspace>"):
        keys(editor, pressed)
        assert "limit" in editor.notices.message
    assert not editor.document.modified


def test_a_character_beyond_the_encoding_leads_to_utf8(open_editor, note):
    note.write_bytes(b"caf\xe9")
    editor = open_editor(note)
    keys(editor, "<end>日<f7>")
    assert note.read_bytes() == b"caf\xe9"
    keys(editor, "<enter>")
    assert note.read_bytes() == "café日".encode()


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


@pytest.mark.parametrize("cause", ["No space left", "read-only"])
def test_a_failed_save_loses_nothing(open_editor, note, monkeypatch, cause):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    editor = open_editor(note)
    with monkeypatch.context() as patch:
        note.chmod(0o444) if cause == "read-only" else patch.setattr(os, "fsync", full)
        keys(editor, "x<ctrl+q>s")
    assert cause in editor.notices.dialog.body[0]
    assert (note.read_text(), editor.has_quit) == ("old", False)
    keys(editor, f"{note.parent}/missing/a.txt<enter>")
    assert "folder does not exist" in editor.notices.dialog.body[0]
    keys(editor, f"{note.parent}/other.txt<enter>")
    assert (note.with_name("other.txt").read_text(), editor.has_quit) == ("xold", True)
    assert not list(note.parent.glob(".*"))


@pytest.mark.parametrize("danger", ["changed on disk", "another Foreword", "already exists"])
def test_nothing_is_overwritten_unasked(open_editor, note, danger):
    editor = open_editor(None if danger == "already exists" else note)
    if danger == "changed on disk":
        note.write_text("new")
    elif danger == "another Foreword":
        open_editor(note)
    before = note.read_text()
    keys(editor, "x<f7>" + f"{note}<enter>" * (editor.document.file.path is None))
    assert danger in editor.notices.dialog.body[0]
    assert note.read_text() == before
    keys(editor, "o")
    assert note.read_text() == editor.buffer.text


def test_a_rescue_waits_until_it_is_restored_or_discarded(open_editor, note, home):
    first = open_editor(note)
    keys(first, "x")
    first.document.rescuer.flush()
    assert open_editor(note).notices.dialog is None  # its writer is still alive
    first.close()
    keys(open_editor(note), "dear<escape><ctrl+q>")
    (rescue,) = home.rglob("*.rescue")
    assert is_private(rescue)
    assert is_private(rescue.parent)
    keys(open_editor(note), "<delete>")
    assert not rescue.exists()


def test_unsaved_text_is_found_after_its_file_is_renamed(open_editor, note, tmp_path):
    first = open_editor(note)
    keys(first, "precious ")
    first.close()
    second = open_editor(note.rename(tmp_path / "renamed.txt"))
    assert "Esc 8" in second.notices.message
    assert run("recover")[1].rstrip().endswith(f"{note}\tprecious old")
    assert run("recover", 1, "-o", tmp_path / "copy.txt")[0] == 0
    assert (tmp_path / "copy.txt").read_text() == "precious old"
    assert "already exists" in run("recover", 1, "-o", tmp_path / "copy.txt")[2]
    keys(second, "<escape>81<f7>")
    assert note.read_text() == "precious old"
    assert run("recover")[1] == "No text was left unsaved\n"


def test_the_status_line_says_so_while_no_rescue_copy_can_be_kept(open_editor, note, home):
    home.mkdir()
    (home / "recovery").write_text("in the way")
    editor = open_editor(note)
    keys(editor, "precious")

    def status():
        return "".join(span.text for span in status_line(editor, 80))

    assert "No rescue copy" in status()
    assert "preciousold" in open_editor(note).close() + editor.close()
    editor = open_editor(note)
    (home / "recovery").unlink()
    keys(editor, "x")
    eventually(lambda: "No rescue copy" not in status())


def test_a_restored_text_asks_before_it_overwrites_newer_work(open_editor, note):
    first = open_editor(note)
    keys(first, "x")
    first.close()
    note.write_text("newer")
    second = open_editor(note)
    keys(second, "<enter><f7>")
    assert (second.buffer.text, note.read_text()) == ("xold", "newer")
