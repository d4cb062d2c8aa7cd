"""Private mode, deleting and forgetting, against every place where the user's text can rest."""

import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pexpect
import pytest

from core.secrets.codes import Codes
from core.secrets.files import holds_secrets
from models.language import Language
from tests.support import IMPORTABLE, MAIN, home_bytes, keys, run, stored
from tui.editor.status import status_line

# As Piper with no player, it leaves a recording where it is run.
RECORDER = [sys.executable, "-c", "import sys; open('output.wav', 'w').write(sys.stdin.read())"]
MESSAGE = "I saw a walrus today"


@pytest.fixture
def everywhere(tmp_path, monkeypatch):
    """Our own folder, the current one and the temporary one: all that a program may write to."""
    (tmp_path / "temp").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temp"))
    monkeypatch.setattr(tempfile, "tempdir", None)
    monkeypatch.chdir(tmp_path)

    def places_with(word):
        files = (file for file in tmp_path.rglob("*") if file.is_file())
        return sorted(file.name for file in files if word in file.read_bytes().lower())

    return places_with


def settle(writer):
    writer.speaker.queue.wait()
    writer.document.rescuer.writer.flush()
    writer.session.workspace.writes.wait()


def set_a_damaged_copy_aside(home):
    (home / "words.damaged-1.sqlite").write_bytes(b"junk" + (home / "words.sqlite").read_bytes())


@pytest.mark.parametrize("how", ["private", "delete", "forget a word", "forget it", "forget all"])
def test_no_byte_of_it_is_left(open_talk, open_editor, everywhere, home, how):
    private = "<escape>p" if how == "private" else ""
    talk = open_talk(speech_command=RECORDER)
    keys(talk, f"Good morning\n{private}{MESSAGE}\nIt was big\n<up><up>\n")
    settle(talk)
    set_a_damaged_copy_aside(home)
    if how != "delete":  # a draft, which is not the message that is deleted
        keys(talk, MESSAGE)
    if how not in ("delete", "forget all"):  # and an unsaved document, which is not learnt
        editor = open_editor(speech_command=RECORDER)
        keys(editor, f"{private}{MESSAGE}<f11>")
        settle(editor)
        editor.close()
    if how == "delete":
        keys(talk, "<ctrl+o>1d")
    settle(talk)
    talk.close()
    if how.startswith("forget"):
        (home / "speech/killed").mkdir()
        (home / "speech/killed/output.wav").write_text(MESSAGE)
        Path(".foreword-0123456789ab.tmp").write_text(MESSAGE)
        assert len(everywhere(b"walrus")) >= 5
        text = {"forget a word": "walrus", "forget it": MESSAGE, "forget all": "--all"}[how]
        assert run("words", "forget", text)[0] == 0
    assert everywhere(b"walrus") == []
    assert ("words.sqlite" in everywhere(b"good morning")) == (how != "forget all")


def tables(home):
    with closing(sqlite3.connect(home / "words.sqlite")) as store:
        names = ("words", "ngrams", "sightings", "sentences", "slips", "messages")
        return [store.execute(f"SELECT * FROM {name}").fetchall() for name in names]


@pytest.mark.parametrize("restarts", [False, True])
def test_deleting_takes_back_exactly_what_a_message_taught(talk, open_talk, home, restarts):
    keys(talk, "My brother is here\nAsk Zorblat about last night\n")
    stored(talk)
    before = tables(home)
    keys(talk, "My brother hit Zorblat last night, becuase<tab>\n<up>\n")
    talk.paste("My brother hit Zorblat last night, because")
    keys(talk, "\n")
    talk = open_talk() if restarts else talk
    keys(talk, "<ctrl+o>1d")
    stored(talk)
    assert tables(home) == before
    keys(talk, "My brother ")
    assert "hit" not in [each.word for each in talk.suggestions]


def test_deleting_a_message_of_version_4_takes_back_what_joined_it_to_others(open_talk, home):
    Path(home.parent / "said.txt").write_text(f"Good morning\n{MESSAGE}\nIt was big\n")
    run("learn", home.parent / "said.txt")
    with closing(sqlite3.connect(home / "words.sqlite")) as store, store:
        store.execute("INSERT INTO messages (text, said) VALUES (?, 0)", (MESSAGE,))
    talk = open_talk()
    keys(talk, "<ctrl+o>1d")
    assert stored(talk).keys() == {"good", "morning", "it", "was", "big"}
    assert not {"i", "saw", "today"} & {t for row in tables(home)[1] for t in str(row).split()}


@pytest.mark.parametrize("ending", ["<ctrl+q>", "", "<escape>p<ctrl+q>", "<escape>p\n"])
def test_a_private_draft_never_reaches_the_disk(talk, open_talk, home, ending):
    keys(talk, "<escape>pmy walrus")
    talk.document.rescuer.writer.flush()
    assert b"walrus" not in home_bytes(home)
    keys(talk, ending)
    talk.close()
    assert b"walrus" not in home_bytes(home)
    assert open_talk().buffer.text == ""


def test_a_draft_leaves_the_disk_when_private_mode_begins(talk, home):
    keys(talk, "my walrus")
    talk.document.rescuer.writer.flush()
    assert b"walrus" in home_bytes(home)
    keys(talk, "<escape>p<ctrl+q>")
    assert b"walrus" not in home_bytes(home)


@pytest.mark.parametrize("secret", ["My PIN is 4821", "My password is walrus", "Alarm 5150 please"])
def test_a_draft_rests_on_disk_without_its_secret(talk, open_talk, secret):
    keys(talk, f"{secret}<ctrl+q>")
    assert open_talk().buffer.text in ("My PIN is ", "My password is ", "Alarm ")


def test_a_private_message_is_no_context_once_private_mode_ends(talk):
    keys(talk, "<escape>pAsk Zorblat today\n")
    keys(talk, "Ask Zo")
    assert "Zorblat" in [each.text for each in talk.suggestions]
    keys(talk, "<escape>p")
    assert "Zorblat" not in [each.text for each in talk.suggestions]


def test_a_rescue_copy_leaves_out_what_was_written_in_private(editor, home):
    keys(editor, "red <escape>pwalrus ")
    editor.paste("penguin ")
    assert not list(home.rglob("*.rescue"))
    keys(editor, "<escape>phen")
    editor.close()
    assert home_bytes(home, "*.rescue").endswith(b"\nred hen")


@pytest.mark.parametrize(
    "pressed",
    [
        "My card number is 4111 1111 1111 1111\n",
        "Type 1066 to unlock my phone\n",
        "The alarm is 5150\n",
        "4821\n",
        "My online banking is marmalade\n",
        "walnut giraffe marmalade cactus\n",
        "My password is B12\n",
        "It is four eight two one\n",
        "Marmalade\nThat is my password\n",
        "Marmalade\nThat's the wifi password, by the way\n",
        "Purple marmalade\nThat was the code\n",
        "Marmalade\nUse that as the password\n",
    ],
)
def test_a_possible_code_is_neither_kept_nor_offered(talk, open_talk, home, pressed):
    secret = pressed.partition("\n")[0]
    keys(talk, pressed)
    stored(talk)
    for each in (talk, open_talk()):
        keys(each, secret[:4])
        assert secret not in each.sentences
        assert secret not in each.conversation.earlier()
    assert secret.lower().encode() not in home_bytes(home, "*.sqlite")
    assert b"marmalade" not in home_bytes(home, "*.sqlite")


@pytest.mark.parametrize(
    "pressed",
    [
        "Come back at 3\n",
        "We moved here in 1998\n",
        "I take 10mg at night\n",
        "I take my tablets at 0800\n",
        "I take co-codamol 30/500\n",
        "My blood pressure was 140/90\n",
        "I need my O2 mask and my B12\n",
        "The solicitor has my ruby necklace\n",
        "I am cold\nI forgot my password\n",
        "I would like to go home\nThat is the answer\n",
    ],
)
def test_an_ordinary_message_is_kept(talk, open_talk, pressed):
    keys(talk, pressed)
    assert open_talk().conversation.history[-1].text == pressed.partition("\n")[0]


@pytest.mark.parametrize(
    ("code", "text", "is_code"),
    [
        *(("en", text, True) for text in ("the back says 737", "12-34-56", "4, 8, 2, 1", "1998")),
        *(("en", text, True) for text in ("Type in 1998", "48 21", "٤٨٢١", "It is A4821", "12/27")),
        *(
            ("en", text, False)
            for text in ("at 10:30", "500 mg", "£1,250", "Call 999", "the 1990s")
        ),
        *(("en", text, False) for text in ("on March 3, 2019", "1,000 thanks", "37.5", "bed 12")),
        ("es", "Nací en 1998", False),
        ("es", "La alarma es 5150", True),
        ("sv", "Ge mig 500 mg", False),
    ],
)
def test_which_numbers_could_be_codes(code, text, is_code):
    assert Codes(Language(code)).are_in(text) == is_code


def test_a_code_in_an_older_history_is_not_offered_and_can_be_forgotten(talk, open_talk, home):
    keys(talk, "Hello\n")
    stored(talk)
    with closing(sqlite3.connect(home / "words.sqlite")) as store, store:
        store.execute("INSERT INTO messages (text, said) VALUES ('The alarm is 51 50', 0)")
    talk = open_talk()
    keys(talk, "The al")
    assert "The alarm is 51 50" not in talk.sentences
    assert run("words", "forget", "5150")[1] == "Forgot 1 message\n"
    assert b"51 50" not in home_bytes(home)


@pytest.mark.parametrize(("said", "text"), [("It is 4821", "4821"), (MESSAGE, "a walrus")])
def test_forgetting_reaches_a_running_talk_at_once(talk, said, text):
    keys(talk, f"Hello\n{said}\n<up>")
    stored(talk)
    run("words", "forget", text)
    assert talk.tick()
    assert ([each.text for each in talk.conversation.history], talk.buffer.text) == (["Hello"], "")
    assert said not in talk.sentences
    keys(talk, "I saw a ")
    assert "walrus" not in [each.word for each in talk.suggestions]


def test_forgetting_all_keeps_an_unsaved_document_and_says_so(editor):
    keys(editor, "precious")
    editor.close()
    assert "foreword recover" in run("words", "forget", "--all")[1]
    assert "precious" in run("recover")[1]


KEY = "-----BEGIN OPENSSH PRIVATE KEY-----\n" + "b3BlbnNzaC1rZXk" * 4


@pytest.mark.parametrize(
    ("name", "text", "is_secret"),
    [
        ("/dev/shm/pass.Xa81LmQ0pTzKd/Hc3kd9-bank.txt", "", True),
        ("/dev/shm/gopass-edit123456/secret", "", True),
        ("/home/a/.ansible/tmp/ansible-local-77x/tmpab12.yml", "", True),
        ("/tmp/2938475610/values.yaml", "", True),
        *((f"/home/a/{name}", "", True) for name in (".env", ".env.local", "prod.env", ".netrc")),
        *((f"/home/a/{name}", "", True) for name in (".ssh/work", "site.pem", ".aws/credentials")),
        ("/home/a/Passwords.txt", "", True),
        ("/home/a/notes.txt", KEY, True),
        ("/tmp/kubectl-edit-1.yaml", "apiVersion: v1\nkind: Secret\n", True),
        ("/dev/shm/repo/.git/COMMIT_EDITMSG", "", False),
        ("/tmp/mutt-host-1000-4242-1234567890", "", False),
        ("/dev/shm/neomutt-host-1000-77", "", False),
        *((f"/home/a/{name}", "", False) for name in (".env.example", ".ssh/config", "pass.txt")),
        ("/home/a/how-to.md", "A key starts with -----BEGIN RSA PRIVATE KEY----- and so on", False),
        ("/home/a/The secret garden.txt", "", False),
    ],
)
def test_which_files_hold_secrets(name, text, is_secret):
    assert holds_secrets(Path(name), text) == is_secret


def test_a_file_of_secrets_is_private_until_another_is_opened(open_editor, tmp_path, home):
    (tmp_path / "pass.Xa81LmQ0").mkdir()
    (file := tmp_path / "pass.Xa81LmQ0/bank.txt").write_text("walrus\n")
    editor = open_editor(file)
    status = "".join(span.text for span in status_line(editor, 80))
    assert "No rescue copy Private" in status
    assert "holds secrets" in editor.notices.message
    keys(editor, "penguin ")
    settle(editor)
    assert b"walrus" not in home_bytes(home)
    keys(editor, "<f7><ctrl+n>hen<f11>")
    assert (stored(editor), file.read_text()) == ({"hen": 1}, "penguin walrus\n")


def test_a_new_document_that_is_saved_as_a_file_of_secrets_teaches_nothing(editor, tmp_path):
    keys(editor, f"penguin<f7>{tmp_path / '.env'}\n")
    assert (stored(editor), editor.session.policy.private) == ({}, True)


@pytest.mark.parametrize("text", ["My password is walrus. ", "The alarm is 5150", KEY + " walrus"])
def test_the_list_of_unsaved_text_shows_no_secret(editor, open_editor, text):
    editor.paste(text)
    editor.close()
    shown = run("recover")[1].split("\t")[-1] + open_editor().notices.dialog.body[0].split("at:")[1]
    assert "•••" in shown
    assert not {"walrus", "walrus.", "5150"} & set(shown.split())


KILLED_SAVE = """
import os, sys
from pathlib import Path
from core.user import atomic
atomic.make_twin = lambda *_: False
def overwrite(path, data):
    path.write_bytes(data[:3])
    os._exit(9)
atomic._overwrite = overwrite
atomic.write_document(Path(sys.argv[1]), b"the whole text", lambda: sys.argv[2] == "rescued")
"""


@pytest.mark.parametrize("copy", ["rescued", "not rescued"])
def test_the_copy_of_a_killed_save_is_removed_or_offered(open_editor, tmp_path, monkeypatch, copy):
    (note := tmp_path / "note.txt").write_text("old")
    monkeypatch.setenv("PYTHONPATH", IMPORTABLE["PYTHONPATH"])
    assert subprocess.run([sys.executable, "-c", KILLED_SAVE, note, copy]).returncode == 9
    assert len(list(tmp_path.glob(".foreword-*"))) == 1
    editor = open_editor(note)
    if copy == "not rescued":
        keys(editor, "<enter><f7>")
        assert note.read_text() == "the whole text"
    assert not list(tmp_path.glob(".foreword-*"))


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pty")
def test_forget_asks_for_a_secret_without_showing_it():
    run("words", "add", "Zorblat")
    child = pexpect.spawn(sys.executable, [MAIN, "words", "forget"], encoding="utf-8")
    child.expect("not shown")
    child.sendline("Zorblat")
    shown = child.read()
    assert "Forgot 1 word" in shown
    assert "Zorblat" not in shown + run("words", "list")[1]
