"""An old encoding is guessed aloud, and never taken in silence for Windows-1252 or UTF-8."""

import pytest

from models.errors import ForewordError
from tui.screen.files.text_file import open_file

TEXTS = [
    ("Işığı kapatır mısın?", "cp1254"),
    ("Proszę, podaj mi książkę, jeśli możesz.", "cp1250"),
    ("Άνοιξε το παράθυρο, σε παρακαλώ.", "cp1253"),
    ("Paldies, es nākšu rīt.", "cp1257"),
    ("창문을 열어 주세요. 커피 한 잔 하고 싶어요.", "cp949"),
    ("请把窗户打开，我想喝一杯茶。谢谢你来看我。", "gb18030"),
]


@pytest.mark.parametrize(("text", "encoding"), TEXTS)
def test_a_command_names_the_right_encoding(read, text, encoding):
    with pytest.raises(ForewordError, match=f"if it is {encoding}, use --encoding"):
        read("a.txt", text.encode(encoding))


@pytest.mark.parametrize(("text", "encoding"), TEXTS)
def test_the_editor_reads_it_and_says_that_it_guessed(tmp_path, text, encoding):
    (tmp_path / "a.txt").write_bytes(text.encode(encoding))
    file = open_file(tmp_path / "a.txt")
    assert file.saved_text == text
    assert "--encoding" in file.remark


@pytest.mark.parametrize("text", ["I don’t know", "It’s £5", "naïve", "Þetta er góður dagur"])
def test_windows_1252_needs_no_option(read, text):
    assert read("a.txt", text.encode("cp1252")) == [text]
