import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.context import context_at
from core.secrets import redact
from tests.support import keys, run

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
    "x" * 440 + " and then I said that my password for the other bank, as you all know, is zorblat",
]


@given(st.text("ab1 .:\n@'pasword"))
def test_redacting_keeps_every_offset(text):
    assert len(redact(text).text) == len(text)


def test_ordinary_text_is_left_alone():
    text = 'I forgot my password. Priya said "it\'s well-known (in the U.S.)" in the 1990s.'
    assert redact(text).text == text


@pytest.mark.parametrize("secret", SECRETS)
def test_a_secret_is_never_offered_shown_or_stored(editor, tmp_path, home, secret):
    for _ in range(3):
        keys(editor, secret.replace("\n", "<enter>") + "<enter><enter>")
    text = editor.buffer.text
    for before in (text + "Zor", text + "zorblt", text + secret[:-4], text + secret + " "):
        breakdown = editor.predictor.explain(context_at(before), 30)
        assert "zorblat" not in repr(breakdown).lower()
    keys(editor, f"<f7>{tmp_path}/a.txt<enter>")
    editor.learner.finish()
    assert all(b"orblat" not in file.read_bytes() for file in home.rglob("*") if file.is_file())


def test_a_secret_after_the_cursor_is_not_offered(predictor):
    listed = predictor.suggest(context_at("My password is ", "zorblat zorblat zorblat"), 200)
    assert "zorblat" not in [each.word for each in listed]


def test_learn_stores_no_secret(tmp_path, home):
    (tmp_path / "a.txt").write_text("\n\n".join(["Hello Priya.", *SECRETS] * 3))
    assert run("learn", tmp_path / "a.txt")[0] == 0
    stored = (home / "words.sqlite").read_bytes()
    assert b"priya" in stored
    assert b"orblat" not in stored
