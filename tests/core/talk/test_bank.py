"""Adding to a phrase bank that its user has saved in some editor."""

import codecs
import json

import pytest

from core.talk.bank import MOST_PHRASES, add_to_bank, read_bank
from models.errors import ForewordError
from models.language import Language
from tests.support import run

ENGLISH = Language("en")


@pytest.fixture
def bank(home):
    home.mkdir()
    return home / "phrases.txt"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("is_ended", [True, False])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "cp1252"),
    ],
)
def test_phrases_are_appended_in_the_files_own_form(bank, mark, encoding, line_end, is_ended):
    def encoded(text):
        return text.replace("\n", line_end).encode(encoding)

    old = "# Mine\n; a note\n  I am not  naïve "
    bank.write_bytes(mark + encoded(f"{old}\n" if is_ended else old))
    add_to_bank(ENGLISH, {"Café": ["It’s £3"]})
    assert bank.read_bytes() == mark + encoded(f"{old}\n\n# Café\nIt’s £3\n")
    assert read_bank(ENGLISH) == {"Mine": ["I am not naïve"], "Café": ["It’s £3"]}


def test_a_latin_1_byte_among_utf_8_is_kept_and_read(bank):
    old = "It’s time\n".encode() + b"Go to the caf\xe9\n\n\n"
    bank.write_bytes(old)
    add_to_bank(ENGLISH, {"New": ["Dziękuję"]})
    assert bank.read_bytes() == old + "\n# New\nDziękuję\n".encode()
    assert read_bank(ENGLISH) == {"Phrases": ["It’s time", "Go to the café"], "New": ["Dziękuję"]}


@pytest.mark.parametrize(
    ("code", "encoding", "old", "new"),
    [
        ("ru", "cp1251", "Мне холодно", "Спасибо"),
        ("pl", "cp1250", "Proszę o wodę", "Dziękuję"),
        ("fi", "cp1252", "Ääääää, sattuu", "Hyvää yötä"),
        ("tr", "cp1254", "Işığı aç", "Sağ ol"),
    ],
)
def test_a_bank_may_be_in_its_languages_code_page(bank, code, encoding, old, new):
    file = bank.with_name(f"phrases-{code}.txt")
    file.write_bytes(f"{old}\n".encode(encoding))
    add_to_bank(Language(code), {"A": [new]})
    assert file.read_bytes() == f"{old}\n\n# A\n{new}\n".encode(encoding)
    assert read_bank(Language(code)) == {"Phrases": [old], "A": [new]}


@pytest.mark.parametrize(
    "old",
    [
        "Мне холодно\n".encode("cp1251"),
        "Hello\n".encode("utf-16")[:-1],
        "Hello\n".encode("utf-32"),
        b"Hello\n" * MOST_PHRASES,
    ],
    ids=["another script", "cut short", "UTF-32", "full"],
)
def test_a_bank_that_cannot_take_a_phrase_is_left_alone(bank, old):
    bank.write_bytes(old)
    with pytest.raises(ForewordError, match=r"phrases\.txt"):
        add_to_bank(ENGLISH, {"New": ["Tea, please"]})
    assert bank.read_bytes() == old


def test_a_phrase_that_the_encoding_lacks_is_named_and_can_be_added_later(bank, tmp_path):
    board = {"name": "Słowa", "buttons": [{"label": "Dziękuję"}, {"label": "Olé"}]}
    (tmp_path / "a.obf").write_text(json.dumps(board))
    bank.write_bytes(b"Caf\xe9 time\n")
    status, output, error = run("phrases", "import", tmp_path / "a.obf")
    assert (status, output) == (1, f"Added 1 phrase to {bank}\nNot added: Dziękuję\n")
    assert "save it as UTF-8" in error
    assert bank.read_bytes() == b"Caf\xe9 time\n\n# Phrases\nOl\xe9\n"

    bank.write_bytes(bank.read_bytes().decode("cp1252").encode())
    assert run("phrases", "import", tmp_path / "a.obf")[0] == 0
    assert read_bank(ENGLISH) == {"Phrases": ["Café time", "Olé"], "Słowa": ["Dziękuję"]}
