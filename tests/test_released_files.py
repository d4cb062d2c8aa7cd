"""Files that a release wrote, kept in `released/`, open whole."""

import json
import shutil
import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path

import pytest

from core.user.state import State, load_state
from tests.support import keys, run

FORMAT_1 = Path(__file__).parent / "released/format-1"


@pytest.fixture(autouse=True)
def released_home(home):
    shutil.copytree(FORMAT_1 / "home", home)


def rows(store):
    with closing(sqlite3.connect(store)) as connection:
        tables = ("words", "ngrams", "blocked")
        return [connection.execute(f"SELECT * FROM {name}").fetchall() for name in tables]


def test_the_store_is_read_as_it_is_and_migrates_with_every_count(home):
    store, listing = home / "words.sqlite", (FORMAT_1 / "words.txt").read_text("utf-8")
    before = store.read_bytes(), rows(store)
    assert run("words", "list")[1] == listing
    assert "Zorblat" in run("serve", stdin=b'{"op": "suggest", "text": "I saw Zo"}')[1]
    assert store.read_bytes() == before[0]
    assert run("learn", FORMAT_1 / "learnt.txt")[1] == "Learnt from 0 words of new text\n"
    with closing(sqlite3.connect(store)) as connection:
        assert connection.execute("PRAGMA user_version").fetchone()[0] > 1
    assert (rows(store), run("words", "list")[1]) == (before[1], listing)


def test_the_settings_and_state(home):
    written, shown = (
        tomllib.loads((home / "settings.toml").read_text()),
        tomllib.loads(run("config")[1]),
    )
    assert written.pop("keys").items() <= shown["keys"].items()
    assert written.items() <= shown.items()
    assert load_state() == State(safe_mode=False, neural=False)


def test_the_rescue_file(editor):
    keys(editor, "<enter>!")
    assert editor.buffer.text == "Unsaved café,\nsecond lin!e"


def test_the_model():
    options = ("--model", FORMAT_1 / "model", "--json", "-n", 2, "--method")
    found = json.loads(run("predict", "the cat in the", *options, "backoff")[1])["suggestions"]
    assert [(each["word"], round(each["score"], 6)) for each in found] == [
        ("hat", 1),
        ("park", 0.08),
    ]
    assert "park" in run("predict", "the dog in the", *options, "topic")[1]
