import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from core.context import context_at
from core.learning.store import WordStore
from core.methods import Method
from core.predictor import Predictor
from core.selection.selector import Selector
from tests.support import keys, run


@pytest.fixture
def writer(open_editor, tmp_path):
    return open_editor(tmp_path / "note.txt", speech_command=[sys.executable, "-c", ""])


def stored(editor):
    editor.learner.finish()
    editor.predictor.store.version()
    return {word: uses for word, uses, _ in editor.predictor.store.listing()}


def listed(predictor, before, n=5, after=""):
    return [each.text for each in predictor.suggest(context_at(before, after), n)]


def test_a_name_is_offered_while_it_stands_in_the_document(predictor):
    assert "Priyanka" not in listed(predictor, "Hi there, I told pr")
    assert "Priyanka" in listed(predictor, "Hi Priyanka, I told Pr")
    assert "Priyanka" in listed(predictor, "I told pri", after=" all. Thanks, Priyanka")
    assert "McTavvish" in listed(predictor, "Ask McTavvish. " + "So it goes. " * 2000 + "Ask mct")


def test_a_typo_in_the_document_is_not_offered(predictor):
    assert "hpuse" not in listed(predictor, "my hpuse and my hp", 50)


@pytest.mark.parametrize(
    ("pressed", "expected"),
    [
        ("red fox<f7><f7> red<f7>", {"red": 2, "fox": 1}),
        ("red fox<f11><f11><f7>", {"red": 1, "fox": 1}),
        ("red. fox<f11>", {"fox": 1}),
        ("red fox<f10>hen<f7>", {"red": 1, "hen": 1}),
        (
            "my friendshi<tab><backspace><backspace><backspace><backspace>ly<f7>",
            {"my": 1, "friendly": 1},
        ),
        ("my frien<f7>dly<f7>", {"my": 1, "friendly": 1}),
        ("red fox<f7><f6><ctrl+y><f7>", {"red": 1, "fox": 1}),
        ("red <escape>pfox <escape>phen<f7>", {"red": 1, "hen": 1}),
        ("red<escape>p<f7><escape>p<f7>", {}),
        ("red fox", {}),
    ],
)
def test_what_is_typed_and_kept_is_learnt_once(writer, pressed, expected):
    keys(writer, pressed)
    assert stored(writer) == expected


def test_opened_and_pasted_text_is_not_learnt(open_editor, tmp_path, home):
    (tmp_path / "a.txt").write_text("opened ")
    editor = open_editor(tmp_path / "a.txt")
    keys(editor, "<end>")
    editor.paste("pasted ")
    keys(editor, "<f6><ctrl+y>typed<f7>")
    assert stored(editor) == {"typed": 1}
    assert b"pasted" not in (home / "words.sqlite").read_bytes()


@pytest.mark.parametrize(("word", "needed"), [("Zorblat", 2), ("hpuse", 8)])
def test_an_unknown_word_needs_evidence_to_reach_other_documents(writer, word, needed):
    for _ in range(needed):
        assert word not in listed(writer.predictor, f"I saw {word[:3].lower()}", 50)
        keys(writer, f"I saw {word}. <f7>")
        writer.learner.finish()
    assert word in listed(writer.predictor, f"I saw {word[:3].lower()}")


def test_learn_counts_each_sentence_once(writer, tmp_path):
    keys(writer, "Red fox. Red fox.<f7>")
    writer.learner.finish()
    (tmp_path / "b.md").write_text("Red hen.")
    for _ in range(2):
        assert run("learn", tmp_path)[0] == 0
    assert run("words", "list")[1] == "red\t3\nfox\t2\nhen\t1\n"


def test_forgetting_erases_the_bytes_but_does_not_ban(writer, home):
    keys(writer, "I saw Zorblat's cat. " * 30 + "Hi Zorblat.<f7>")
    writer.learner.finish()
    assert run("words", "forget", "Zorblat")[0] == 0
    assert b"orblat" not in (home / "words.sqlite").read_bytes()
    assert "Zorblat" not in listed(writer.predictor, "Hi Zor")
    assert "Zorblat" in listed(writer.predictor, "Hi Zorblat. Hi Zor")
    assert (home / "words.sqlite").stat().st_mode & 0o777 == 0o600


def test_a_blocked_word_stays_away_until_unblocked(editor):
    keys(editor, "Thank you very m<escape>b1")
    assert "much" not in [each.text for each in editor.suggestions]
    editor.learner.finish()
    assert run("predict", "thank you very")[1] != "much\n"
    run("words", "unblock", "much")
    assert listed(editor.predictor, "Thank you very m")[0] == "much"


def test_a_damaged_store_is_set_aside(open_editor, home, tmp_path):
    home.mkdir()
    (home / "words.sqlite").write_bytes(b"not a database" * 100)
    editor = open_editor(tmp_path / "a.txt")
    assert editor.suggestions
    assert "set aside" in editor.message
    keys(editor, "fox<f7>")
    assert stored(editor) == {"fox": 1}
    assert [f.read_bytes() for f in home.glob("words.damaged*")] == [b"not a database" * 100]


def test_a_newer_store_is_left_alone(writer, home):
    with closing(sqlite3.connect(home / "words.sqlite")) as newer:
        newer.execute("PRAGMA user_version = 99")
    before = (home / "words.sqlite").read_bytes()
    keys(writer, "fox<f7>")
    assert stored(writer) == {}
    assert "newer" in writer.message
    assert (home / "words.sqlite").read_bytes() == before


def test_two_editors_share_the_store(writer, english, home, tmp_path):
    other = Predictor(
        english, Method(), Selector(), WordStore(home / "words.sqlite", writable=True)
    )
    second = type(writer)(other, type(writer.file)(tmp_path / "b.txt"), writer.settings)
    for _ in range(10):
        keys(writer, "fox <f7>")
        keys(second, "fox <f7>")
    second.close()
    assert stored(writer) == {"fox": 20}


def test_a_writer_killed_midway_holds_up_no_key_and_loses_nothing(writer, home):
    keys(writer, "red fox<f7>")
    writer.block("flag")
    writer.learner.finish()
    program = f"""import sqlite3, time
db = sqlite3.connect({str(home / "words.sqlite")!r}); db.execute("PRAGMA cache_size = 1")
db.execute("DELETE FROM words")
db.executemany("INSERT INTO sentences VALUES (?)", ((n,) for n in range(99999)))
print(flush=True); time.sleep(60)"""
    assert stored(writer)
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as child:
        child.stdout.readline()
        assert "flag" not in listed(writer.predictor, "a red fla")
        assert "flame" in listed(writer.predictor, "a red flam")
        child.kill()
    assert stored(writer) == {"red": 1, "fox": 1}


def test_serve_and_eval_never_write_and_eval_reads_only_if_asked(tmp_path, home):
    (tmp_path / "a.txt").write_text("Hi Zorblat. Bye Zorblat.")
    unlearnt = run("eval", tmp_path / "a.txt", "--json")
    request = b'{"op": "suggest", "text": "Hi Zor"}'
    run("serve", stdin=request)
    assert not home.exists()
    run("learn", tmp_path / "a.txt")
    before = {file: file.read_bytes() for file in home.iterdir()}
    assert "Zorblat" in run("serve", stdin=request)[1]
    assert run("eval", tmp_path / "a.txt", "--json") == unlearnt
    assert run("eval", tmp_path / "a.txt", "--json", "--learnt") != unlearnt
    assert {file: file.read_bytes() for file in home.iterdir()} == before


def test_an_abbreviation_offers_its_text(english):
    predictor = Predictor(english, Method(), Selector(abbreviations={"addr": "1 High St\nLeeds"}))
    assert listed(predictor, "at addr")[0] == listed(predictor, "at ad")[4] == "1 High St\nLeeds"


def test_the_score_panel_explains_the_list_on_show_after_a_save(writer):
    keys(writer, "Red foxes run. Red foxes hide. ")
    shown = writer.suggestions
    keys(writer, "<f7>")
    writer.learner.finish()
    rows = writer.predictor.explain(writer.suggester.context(), 5).rows
    assert [row.suggestion for row in rows] == shown == writer.suggestions
