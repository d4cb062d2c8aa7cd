"""A save keeps all that the system knows of a file, and a whole copy at every moment."""

import errno
import os
import shutil
import struct
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from core.user.atomic import write_document
from models.errors import ForewordError
from tests.support import keys

NOBODY = 65534
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a save is always in place")
as_root = pytest.mark.skipif(
    sys.platform != "linux" or os.geteuid() != 0, reason="needs to act as two users"
)


@contextmanager
def as_nobody():
    os.seteuid(NOBODY)
    try:
        yield
    finally:
        os.seteuid(0)


@pytest.fixture
def note():
    """In a folder that another user can reach."""
    folder = Path(tempfile.mkdtemp())
    folder.chmod(0o777)
    (folder / "note.txt").write_text("the old text")
    (folder / "note.txt").chmod(0o666)
    yield folder / "note.txt"
    shutil.rmtree(folder)


def test_a_hard_link_keeps_up(note):
    os.link(note, note.with_name("link"))
    write_document(note, b"new")
    assert note.with_name("link").read_text() == "new"
    assert len(list(note.parent.iterdir())) == 2


@as_root
@pytest.mark.parametrize("folder_mode", [0o777, 0o1777, 0o555])
def test_another_users_file_stays_theirs(note, folder_mode):
    note.parent.chmod(folder_mode)
    with as_nobody():
        write_document(note, b"new", keep_copy=lambda: True)
    assert (note.read_text(), note.stat().st_uid, note.stat().st_mode & 0o777) == ("new", 0, 0o666)


@as_root
def test_with_nowhere_for_a_copy_nothing_is_written(note):
    note.parent.chmod(0o555)
    with as_nobody(), pytest.raises(ForewordError, match="No copy"):
        write_document(note, b"new", keep_copy=lambda: False)
    assert note.read_text() == "the old text"


def test_a_mount_point_is_written_in_place(note, monkeypatch):
    def busy(*_):
        raise OSError(errno.EBUSY, "Device or resource busy")

    monkeypatch.setattr(os, "replace", busy)
    write_document(note, b"new")
    assert note.read_text() == "new"


@on_linux
def test_a_folders_default_access_list_is_not_taken_on(note):
    entries = [(1, 6, -1), (2, 6, NOBODY), (4, 4, -1), (16, 6, -1), (32, 4, -1)]
    acl = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)
    try:
        os.setxattr(note.parent, "system.posix_acl_default", acl)
    except OSError:
        pytest.skip("this file system has no access lists")
    write_document(note, b"new")
    assert (note.read_text(), os.listxattr(note)) == ("new", [])


def test_a_write_in_place_has_a_copy_beside_it_and_is_undone_if_it_fails(note, monkeypatch):
    os.link(note, note.with_name("link"))
    copies = []

    def fsync(descriptor):
        if os.fstat(descriptor).st_ino == note.stat().st_ino and not copies:
            copies.extend(file.read_text() for file in note.parent.glob(".*"))
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(OSError, match="No space"):
        write_document(note, b"new")
    assert (copies, note.read_text()) == (["new"], "the old text")


@on_linux
def test_the_folder_is_synced_before_the_rescue_copy_goes(open_editor, note, home, monkeypatch):
    editor, seen = open_editor(note), []
    keys(editor, "x")
    editor.document.rescuer.flush()

    def fsync(descriptor):
        if os.fstat(descriptor).st_ino == note.parent.stat().st_ino:
            seen.append((note.read_text(), len(list(home.rglob("*.rescue")))))

    monkeypatch.setattr(os, "fsync", fsync)
    keys(editor, "<f7>")
    assert seen == [("xthe old text", 1)]


@as_root
def test_a_lock_that_root_owns_stops_nothing(open_editor, note, monkeypatch):
    monkeypatch.setenv("FOREWORD_HOME", str(note.parent / "home"))
    open_editor(note)
    for folder in (note.parent / "home", note.parent / "home/recovery"):
        os.chown(folder, NOBODY, -1)
    with as_nobody():
        editor = open_editor(note)
        keys(editor, "<escape>p")
        keys(editor, "x<f7><ctrl+q>")
    assert note.read_text() == "xthe old text"
