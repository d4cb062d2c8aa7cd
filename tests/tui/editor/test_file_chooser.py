"""Open and Save as, and the recent files."""

import os
import threading

import pytest

from core.user import places
from core.user.recent_files import recent_files
from tests.support import app_for, eventually, is_private, keys, posix_only, run, shown


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (folder := tmp_path / "papers").mkdir()
    monkeypatch.chdir(folder)
    for name in ("letter-a.txt", "letter-b.txt", "old letter.md", ".hidden", "sub/deep.txt"):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(f"This is {name}")
    return folder


def labels(editor):
    return [each.label for each in editor.notices.dialog.choices]


def wait_for(editor, label):
    eventually(lambda: label in labels(editor))


def test_the_list_narrows_as_a_name_is_typed_and_tab_completes_it(editor):
    keys(editor, "<ctrl+o>")
    wait_for(editor, "sub/")
    assert labels(editor) == ["letter-a.txt", "letter-b.txt", "old letter.md", "sub/", "../"]
    keys(editor, "let")
    assert labels(editor) == ["letter-a.txt", "letter-b.txt", "old letter.md", "let"]
    keys(editor, "<tab>")
    assert editor.notices.dialog.field.text == "letter-"
    keys(editor, "b<tab><enter>")
    assert editor.buffer.text == "This is letter-b.txt"


def test_choosing_a_folder_goes_into_it(editor):
    keys(editor, "<ctrl+o>sub<enter>")
    wait_for(editor, "deep.txt")
    keys(editor, "<enter>")
    assert editor.buffer.text == "This is sub/deep.txt"


def test_a_typed_name_is_never_saved_over_a_file_that_it_only_begins(editor, folder):
    keys(editor, "New<f7>letter")
    wait_for(editor, "letter-a.txt")
    keys(editor, "<enter>")
    assert (folder / "letter").read_text() == "New"


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Dear Dr. O’Neil,\nThanks", "dear-dr-oneil.txt"),
        ("\n# Notes: a/b\\c", "notes.md"),
        ("Letter a", "letter-a-2.txt"),
        ("My password is zorblat 4711", "my-password-is.txt"),
        ("???", "untitled.txt"),
        ("<escape>pSecret plans", "untitled.txt"),
    ],
)
def test_save_as_proposes_a_free_name_from_the_first_line(editor, text, name):
    keys(editor, f"{text}<f7><enter>")
    assert editor.document.file.name == name


def test_a_recent_file_opens_where_the_cursor_was(open_editor, folder):
    first = open_editor(folder / "sub/deep.txt")
    keys(first, "<right><right><ctrl+n><ctrl+o>")
    assert labels(first)[0] == "deep.txt"
    keys(first, "<enter>")
    assert first.buffer.cursor == open_editor(folder / "sub/deep.txt").buffer.cursor == 2
    assert is_private(places.recent_file())
    keys(first, "<ctrl+o><up><enter>")
    assert (recent_files(), "deep.txt" in labels(first)) == ({}, False)


def test_what_was_opened_in_private_mode_is_not_listed(editor):
    keys(editor, "<escape>p<ctrl+o>letter-a.txt<enter><escape>px<f7><ctrl+n>")
    assert recent_files() == {}


def test_no_key_waits_for_a_folder_and_a_huge_one_is_cut_short(editor, monkeypatch, folder):
    for number in range(20_000):
        (folder / f"n{number}").touch()
    gate, scandir = threading.Event(), os.scandir
    monkeypatch.setattr("tui.editor.folders.os.scandir", lambda p: gate.wait() and scandir(p))
    keys(editor, "<ctrl+o>n1")
    assert labels(editor) == ["n1"]
    gate.set()
    wait_for(editor, "n10")
    assert (len(labels(editor)), editor.notices.dialog.body[0][:14]) == (60, "There are more")
    keys(editor, "9999")
    assert labels(editor) == ["n19999"]


def test_a_folder_that_cannot_be_read_says_so(editor):
    keys(editor, "<ctrl+o>letter-a.txt/")
    eventually(lambda: "cannot be read" in "".join(editor.notices.dialog.body))


@posix_only
async def test_odd_names_are_shown_as_text_and_can_be_opened(editor, folder):
    (folder / "a\x1b[31m\n[red]x").write_text("Odd")
    async with (app := app_for(editor)).run_test() as pilot:
        await pilot.press("ctrl+o")
        while "[red]" not in shown(app, "#dialog"):
            await pilot.pause(0.02)
        painted = "".join(app.query_one("#dialog").render_line(y).text for y in range(4))
        assert "a␛[31m↵[red]x" in painted
        await pilot.press("enter")
    assert editor.buffer.text == "Odd"


def test_forgetting_everything_empties_the_list(editor):
    keys(editor, "<ctrl+o>letter-a.txt<enter><ctrl+n>")
    assert len(recent_files()) == 1
    run("words", "forget", "--all")
    assert recent_files() == {}


def test_a_whole_path_takes_the_place_of_the_proposed_folder(open_editor, folder, tmp_path):
    editor = open_editor(folder / "sub/deep.txt")
    keys(editor, f"<escape>a{tmp_path}/copy.txt<enter>")
    assert (tmp_path / "copy.txt").read_text() == "This is sub/deep.txt"


def test_a_recent_file_of_this_folder_is_listed_once(editor):
    keys(editor, "<ctrl+o>letter-a.txt<enter><ctrl+o>")
    wait_for(editor, "sub/")
    assert labels(editor).count("letter-a.txt") == 1
