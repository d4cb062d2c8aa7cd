"""Files that a release wrote, kept in `released/`, open whole."""

import json
import shutil
import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path

import pytest

from core.talk.bank import read_bank
from core.user.state import Remembered, load_state
from models.language import Language
from tests.support import keys, run

FORMAT_1 = Path(__file__).parent / "released/format-1"
V0_2 = Path(__file__).parent / "released/0.2.0"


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
    assert load_state() == Remembered(safe_mode=False, neural=False)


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


def served(text, *options):
    request = json.dumps({"op": "suggest", "text": text}).encode()
    return json.loads(run("serve", *options, stdin=request)[1])["words"]


def listed_words(*options):
    return run("words", "list", *options)[1]


class TestRelease020:
    @pytest.fixture(autouse=True)
    def released_home(self, home):
        shutil.copytree(V0_2 / "home", home)

    @pytest.fixture(params=["as released", "after a write"])
    def stores(self, request, released_home):
        """The first write migrates a store. These two leave its words as they were."""
        if request.param == "after a write":
            for language in ("en", "es"):
                for action in ("block", "unblock"):
                    assert run("words", action, "--language", language, "zebra")[0] == 0

    @pytest.mark.usefixtures("stores")
    def test_every_word_has_its_count(self):
        assert listed_words("--language", "en") == (V0_2 / "words.txt").read_text("utf-8")
        assert listed_words("--language", "es") == (V0_2 / "words-es.txt").read_text("utf-8")

    @pytest.mark.usefixtures("stores")
    def test_learnt_added_and_blocked_words_and_a_slip_reach_the_list(self):
        assert "Quillow" in served("I fed Qui")
        assert "Co-codamol" in served("I take Co")
        assert "moist" not in served("The cake is mois")
        assert served("The early brd")[0] == "bread"

    @pytest.mark.usefixtures("stores")
    def test_nothing_that_was_learnt_or_saved_is_learnt_again(self):
        for language, names in (("en", ["learnt.txt", "letter.txt"]), ("es", ["learnt-es.txt"])):
            said = run("learn", "--language", language, *(V0_2 / name for name in names))[1]
            assert said == "Learnt from 0 words of new text\n"

    def test_a_word_that_waited_needs_one_more_use(self, tmp_path):
        (tmp_path / "a.txt").write_text("The bus from Brindlewick was late.")
        run("learn", "--language", "en", tmp_path / "a.txt")
        assert "Brindlewick\t2" in listed_words().splitlines()

    @pytest.mark.usefixtures("stores")
    def test_talk_has_every_message_and_the_draft(self, open_talk):
        talk = open_talk()
        assert [(each.text, int(each.when)) for each in talk.conversation.history] == [
            ("Is the café open today?", 1798881613),
            ("Please open the window", 1798881612),
            ("I am cold", 1798881611),
            ("Please open the window", 1798881610),
        ]
        assert talk.buffer.text == "Could you bring my gla"

    @pytest.mark.usefixtures("stores")
    def test_talk_in_the_installed_language_has_its_history(self, terminal):
        terminal("talk", "--language", "es", ready="Hablar").send("\x1b[A").wait_for(
            "Quiero ir a casa"
        )

    def test_the_installed_language_predicts_with_its_store(self):
        assert "es\tSpanish\tinstalled" in run("language", "list")[1]
        assert served("No voy porq", "--language", "es")[0] == "porque"
        assert "Ñandú" in served("Veo a Ña", "--language", "es")
        assert "nunca" not in served("Yo nunc", "--language", "es")

    def test_the_banks_have_every_phrase_and_take_more(self, home, tmp_path):
        bank = {
            "Garden": ["Please water the rhubarb.", "Take me to the café."],
            "Cat": ["Has Quillow been fed?"],
            "Drinks": ["Tea, please", "#1 is cocoa"],
        }
        assert read_bank(Language("en")) == bank
        assert read_bank(Language("es")) == {"Casa": ["Tengo frío."]}
        (tmp_path / "More.obf").write_text('{"buttons": [{"label": "Good night"}]}')
        run("phrases", "import", tmp_path / "More.obf")
        assert read_bank(Language("en")) == bank | {"More": ["Good night"]}
        released = (V0_2 / "home/phrases.txt").read_bytes()
        assert (home / "phrases.txt").read_bytes() == released + b"\r\n# More\r\nGood night\r\n"

    def test_talk_starts_with_the_draft_and_the_bank(self, terminal):
        talk = terminal("talk").wait_for("Could you bring my gla")
        talk.send("\x06").wait_for("Garden").send("1").wait_for("Take me to the café.")

    def test_the_editor_restores_unsaved_text_at_its_cursor(self, terminal, tmp_path):
        assert "The café was shut" in run("recover")[1]
        editor = terminal().wait_for("Unsaved text").send("\r-\x13a.txt\r\x11")
        assert editor.exit_status() == 0
        assert (tmp_path / "a.txt").read_text("utf-8") == "The café was shut,\nso we went ho-m"

    def test_the_settings_and_state(self, home):
        written = tomllib.loads((home / "settings.toml").read_text("utf-8"))
        shown = tomllib.loads(run("config")[1])
        for table in ("keys", "talk_keys"):
            assert written.pop(table).items() <= shown[table].items()
        assert written.items() <= shown.items()
        assert (shown["theme"], shown["replies"]) == ("light", {"call": "Nurse, please!"})
        state = load_state()
        assert (state.safe_mode, state.neural, state.neural_offered) == (False, True, False)
