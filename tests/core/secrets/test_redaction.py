import itertools
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.secrets.redaction import Redactor
from tests.support import explained, home_bytes, keys, listed, run, stored

SECRETS = [
    "password Zorblat",
    "password Xk9zorblat42",
    "My PIN is: zorblat.",
    "The password for Dr. Lee's laptop is zorblat",
    "Password:\nzorblat",
    "What is the password?\nzorblat",
    "I changed the password today. It is zorblat.",
    "zorblat is my wifi password.",
    'api key "zorblat"',
    "DB_PASSWORD = zorblat",
    "password=zorblat",
    "passphrase: red zorblat horse",
    "I live at 12 Zorblat Road",
    "write to zorblat@example.org",
    "see https://example.org/zorblat or zorblat.example.org",
    "use zorblat! and p@zorblat#x, as the token is zorblat",
    "The wifi is Zorblat.",
    "Passwords:\nBank: quimbyx\nEmail: zorblat",
    "Passwords\n\n- Bank quimbyx\n- Email zorblat",
    "| Site | Password |\n|---|---|\n| Bank | quimbyx |\n| Email | zorblat |",
    "site, password\nbank, quimbyx\nemail, zorblat",
    "Seed phrase:\n1. walnut\n2. zorblat",
    "Passwords:\n" + "Some shop or other: quimbyx\n" * 40 + "Email: zorblat",
    "zorblat (password)",
    "zorblat - wifi password",
    "You need the password. Type zorblat.",
    *(f"{label} zorblat" for label in ("WiFi:", "network key is", "My login is", "p/w:")),
    *(f"{label} zorblat" for label in ("memorable word is", "DB_PASS =", "pasword", "parswerd")),
    *(f"My {label} is zorblat" for label in ("bankpassword", "bank-PIN", "doorcode", "cardpin")),
    "The mailpassword's zorblat",
    *("12 zorblat road", "12 Zorblat Crescent", "12 N. Zorblat Street"),
    "x" * 440 + " and then I said that my password for the other bank, as you all know, is zorblat",
]


@pytest.fixture(scope="module")
def redact(english):
    return Redactor(english).redact


@given(st.text("ab1 .:\n@'pasword"))
def test_redacting_keeps_every_offset(redact, text):
    assert len(redact(text).text) == len(text)


@pytest.mark.parametrize(
    "text",
    [
        'I forgot my password. Priya said "it\'s well-known (in the U.S.)" in the 1990s.',
        "It is no secret that Adaezela is kind.",
        "Here is a token of thanks to Priyanka.",
        "My password is too short, and the wifi is slow today.",
        "The key is under the mat, 2 miles down the road.",
        "The hairpin is silver, and Chopin is Polish.",
        "Passwords\nYou should never share it with a stranger.",
    ],
)
def test_ordinary_text_is_left_alone(redact, text):
    assert redact(text + "\n").text == text + "\n"


@pytest.mark.parametrize(
    "text",
    [
        "My password is dragonpassword.",
        "My bankpassword is dragonpassword.",
        "So dragonpin is my password.",
    ],
)
def test_a_secret_may_itself_end_in_a_label(redact, text):
    assert "dragon" not in redact(text + "\n").text


def test_ordinary_sentences_are_predicted_and_learnt(open_editor, tmp_path):
    editor = open_editor(tmp_path / "a.txt")
    assert "Adaezela" in listed(editor.session, "It is no secret that Adaezela is kind. Ask Ada")
    keys(
        editor, "I have pins and needles in my legs and need my gabapentin. Get the gabapentin.<f7>"
    )
    assert {"pins", "needles", "legs", "need", "gabapentin"} <= stored(editor).keys()


@pytest.mark.parametrize(
    "lead", ["My mnemonic is ", "", "For the day that I am gone, keep hold of ", "Note\n"]
)
@pytest.mark.parametrize("gap", [" ", ", ", "\n"])
def test_an_improbable_run_is_not_learnt(open_editor, tmp_path, home, lead, gap):
    words = ["walnut", "giraffe", "velvet", "cactus", "orbit", "ladder"]
    editor = open_editor(tmp_path / "a.txt")
    keys(editor, f"{lead}{gap.join(words)}. That is all for now.\n\n" * 3 + "<f7>")
    assert stored(editor)["now"] == 3
    assert [word for word in words if word.encode() in home_bytes(home)] == []
    assert "giraffe" not in listed(editor.session, f"{lead}walnut{gap}")


@pytest.mark.parametrize(
    "text", ["The wifi is sunshine.", "sunshine (password)", "It is locked, so use sunshine on it."]
)
def test_a_secret_that_is_a_real_word_is_not_stored(open_editor, tmp_path, home, text):
    editor = open_editor(tmp_path / "a.txt")
    keys(editor, f"Hello.\n{text}<f7>")
    assert "hello" in stored(editor)
    assert b"sunshine" not in home_bytes(home)


def test_the_n_grams_do_not_see_a_secret(session):
    assert listed(session, "The door code is San ") == listed(session, "The door code is Los ")


def test_the_work_of_redacting_grows_with_the_text_and_no_faster(english):
    def steps(lines):
        text, count = "I live at 12 High Road. My password is zorblat.\n" * lines, itertools.count()
        redactor = Redactor(english)
        sys.settrace(lambda *_: [next(count), None][1])
        redactor.redact(text)
        sys.settrace(None)
        return next(count)

    assert steps(400) < 2.2 * steps(200)


@pytest.mark.parametrize("secret", SECRETS)
def test_a_secret_is_never_offered_shown_or_stored(editor, tmp_path, home, secret):
    keys(editor, (secret + "\n\n") * 2)
    text = editor.buffer.text
    for before in (text + "Zor", text + "zorblt", text + secret[:-4], text + secret + " "):
        breakdown = explained(editor.session, before, 30)
        assert "zorblat" not in repr(breakdown).lower()
    if "example.org" not in secret:
        keys(editor, "I like zorblat. Ask zorblat.")
    keys(editor, f"<f7>{tmp_path}/a.txt<enter>")
    editor.session.workspace.writes.wait()
    assert b"orblat" not in home_bytes(home)


def test_a_secret_after_the_cursor_is_not_offered(session):
    assert "zorblat" not in listed(session, "My password is ", 200, "zorblat zorblat zorblat")


def test_learn_stores_no_secret(tmp_path, home):
    (tmp_path / "a.txt").write_text("\n\n".join(["Hello Priya. Ask Priya.", *SECRETS] * 3))
    assert run("learn", tmp_path / "a.txt")[0] == 0
    stored = (home / "words.sqlite").read_bytes()
    assert b"priya" in stored
    assert b"orblat" not in stored
