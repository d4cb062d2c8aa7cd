"""Importing a set of boards from another aid."""

import json
import zipfile

import pytest

from core.talk.bank import read_bank
from models.language import Language
from tests.support import run


def board(name, *buttons, **facts):
    """A board of one row. A button is its label, or its fields."""
    fields = [{"label": each} if isinstance(each, str) else each for each in buttons]
    return {
        "name": name,
        "buttons": [{"id": number, **each} for number, each in enumerate(fields)],
        "grid": {"order": [[str(number) for number in range(len(fields))]]},
        **facts,
    }


@pytest.fixture
def import_set(tmp_path, home):
    """Imports boards as 0.obf, 1.obf... Gives the bank, and what was said to be left out."""
    home.mkdir()
    (home / "phrases.txt").touch()

    def imported(*boards):
        paths = {str(number): f"{number}.obf" for number in range(len(boards))}
        with zipfile.ZipFile(tmp_path / "Home.obz", "w") as archive:
            manifest = {"root": "0.obf", "paths": {"boards": paths}}
            archive.writestr("manifest.json", json.dumps(manifest))
            for path, each in zip(paths.values(), boards, strict=True):
                archive.writestr(path, json.dumps(each))
        _, output, error = run("phrases", "import", tmp_path / "Home.obz")
        return read_bank(Language("en")), output.partition("\n")[2] + error

    return imported


def test_each_phrase_comes_once_across_the_set_and_the_bank(import_set, home):
    (home / "phrases.txt").write_text("# Mine\nTea\n")
    pages = board("Top", "Yes", "No"), board("Drinks", "yes", "Tea", "Milk"), board("End", "No")
    bank = {"Mine": ["Tea"], "Top": ["Yes", "No"], "Drinks": ["Milk"]}
    assert import_set(*pages) == (bank, "Left out: 3 repeats\n")
    assert import_set(*pages) == (bank, "Left out: 6 repeats\n")


def test_hidden_buttons_and_those_outside_the_grid_are_left_out(import_set):
    buttons = "Second", {"label": "Hidden", "hidden": True}, "Outside", "First"
    top = board("Top", *buttons, grid={"order": [[3, None], [1, 0], ["no such button", 3]]})
    assert import_set(top, board("PendingSpace", "No grid", grid=None)) == (
        {"Top": ["First", "Second"], "PendingSpace": ["No grid"]},
        "Left out: 2 hidden buttons\n",
    )


def test_a_page_that_only_a_hidden_button_leads_to_is_hidden(import_set):
    pages = [
        board(
            "Top",
            {"load_board": {"path": "1.obf"}, "hidden": True},
            {"load_board": {"path": "3.obf"}},
        ),
        board("Hidden", "Go away", {"load_board": {"id": "b"}}, {"load_board": {"path": "3.obf"}}),
        board("Beyond it", "Be quiet", id="b"),
        board("Shown", "Come in", {"load_board": {"path": "0.obf"}}),
    ]
    assert import_set(*pages) == ({"Shown": ["Come in"]}, "Left out: 5 hidden buttons\n")


def test_a_placeholder_is_neither_a_phrase_nor_a_heading(import_set):
    real = ["Put your name here", "Add more milk", "?", "New page, please"]
    pages = [
        board("Insert Title here", "Insert Title here", "-------", "Click to add text", *real),
        board("Some aid inserttitlehere", "[insert your text here]", "Hello"),
        board("Untitled board 2", "Goodbye"),
    ]
    assert import_set(*pages) == (
        {"Home": [*real, "Hello", "Goodbye"]},
        "Left out: 4 placeholders\n",
    )


def test_recordings_are_counted_and_their_words_kept(import_set):
    assert "recordings cannot be imported" in import_set(board("Top", {"sound_id": "a"}))[1]
    top = board("Top", {"label": "Good night", "sound_id": "a"}, {"sound_id": "b"})
    assert import_set(top) == ({"Top": ["Good night"]}, "Left out: 2 recordings\n")


def test_what_is_not_text_does_not_reach_the_bank(import_set):
    top = board("# Notes in C#", "One\0two\ud800", "; three")
    assert import_set(top) == ({"Notes in C": ["One two", "; three"]}, "")
