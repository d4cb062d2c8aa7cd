import errno
import os

import pytest

from tests.support import keys


def test_a_character_beyond_the_encoding_leads_to_utf8(open_editor, note):
    note.write_bytes(b"caf\xe9")
    editor = open_editor(note)
    keys(editor, "<end>日<f7>")
    assert note.read_bytes() == b"caf\xe9"
    keys(editor, "<enter>")
    assert note.read_bytes() == "café日".encode()


@pytest.mark.parametrize("cause", ["No space left", "read-only"])
def test_a_failed_save_loses_nothing(open_editor, note, monkeypatch, cause):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    editor = open_editor(note)
    with monkeypatch.context() as patch:
        if cause == "read-only":
            note.chmod(0o444)
        else:
            patch.setattr(os, "fsync", full)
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
    keys(editor, "x<f7>")
    if editor.document.file.path is None:
        keys(editor, f"{note}<enter>")
    assert danger in editor.notices.dialog.body[0]
    assert note.read_text() == before
    keys(editor, "o")
    assert note.read_text() == editor.buffer.text
