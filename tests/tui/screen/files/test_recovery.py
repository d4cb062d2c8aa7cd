"""Unsaved text is kept, and offered back."""

from tests.support import eventually, is_private, keys, run
from tui.editor.status import status_line


def test_a_rescue_waits_until_it_is_restored_or_discarded(open_editor, note, home):
    first = open_editor(note)
    keys(first, "x")
    first.document.rescuer.writer.flush()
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
