"""What `learn`, `train` and `eval` make of files as people have them."""

import os
import threading
from email.message import EmailMessage

import docx
import odfdo
import pytest

from models.errors import ForewordError
from models.text.corpus import read_texts
from models.text.tokens import WORD
from tests.support import posix_only, run

PROSE = "The café is convenient, and we don’t mind a walk that is a good deal longer than most."
QUOTE = "\n\nOn Mon, 1 Jan 2024 at 10:00, Sam <sam@example.org>\nwrote:\n> Quoted words\n"
PAGE = f"""<!DOCTYPE html><html><head><title>Site</title><style>p {{font: serif}}</style></head>
<body><nav>Home</nav><script>var x</script><p>{PROSE.replace("é", "&eacute;")}</p></body></html>"""


def words(path, encoding=None):
    return WORD.findall(" ".join(read_texts(path, encoding)))


def mail(body, **options):
    message = EmailMessage()
    message["From"], message["Subject"] = "jo@example.org", "Subject words"
    message.set_content(body, **options)
    message.add_attachment("Attached words", filename="a.txt")
    return message.as_bytes()


def write_docx(path):
    document = docx.Document()
    document.add_paragraph(PROSE[:15]).add_run(PROSE[15:]).bold = True
    document.save(path)


def write_odt(path):
    document = odfdo.Document("text")
    document.body.clear()
    document.body.append(paragraph := odfdo.Paragraph(PROSE))
    paragraph.set_span("bold", regex="conv")
    document.save(path)


FILES = {
    "quoted-printable.eml": mail(PROSE + QUOTE, cte="quoted-printable"),
    "base64.eml": mail(PROSE + "\n-- \nSignature words", cte="base64", charset="cp1252"),
    "outlook.eml": mail(PROSE + "\n\n-----Original Message-----\nFrom: Sam\nSent: Monday\n\nOld"),
    "answer below.eml": mail(QUOTE + "\n" + PROSE),
    "html.eml": mail(f"<p>{PROSE}</p><blockquote>Quoted words</blockquote>", subtype="html"),
    "one.mbox": b"From jo@example.org Mon Jan  1 10:00:00 2024\n" + mail(PROSE + QUOTE),
    "Sent": b"From - Mon Jan  1 10:00:00 2024\n" + mail(PROSE + QUOTE),
    "page.html": PAGE.encode(),
    "page": PAGE.encode(),
    "flawed.txt": PROSE.encode() + b" caf\xe9s",
    "windows.txt": PROSE.encode("cp1252"),
    "letter.docx": write_docx,
    "letter.odt": write_odt,
}


@pytest.mark.parametrize("name", FILES)
def test_only_the_writers_prose_is_read(tmp_path, name):
    content = FILES[name]
    content(tmp_path / name) if callable(content) else (tmp_path / name).write_bytes(content)
    assert words(tmp_path / name) == WORD.findall(PROSE)


def test_each_message_of_a_mailbox_is_a_document(tmp_path):
    (tmp_path / "a.mbox").write_bytes(b"\n".join([FILES["one.mbox"]] * 3))
    assert [text.strip() for text in read_texts(tmp_path / "a.mbox")] == [PROSE] * 3


def test_a_column_of_passwords_in_a_word_document_is_not_learnt(tmp_path, home):
    document = docx.Document()
    document.add_paragraph("Hello.")
    cells = document.add_table(2, 2)._cells
    for cell, text in zip(cells, ["Site", "Password", "Bank", "sunshine"], strict=True):
        cell.text = text
    document.save(tmp_path / "a.docx")
    run("learn", tmp_path / "a.docx")
    assert "hello" in (learnt := run("words", "list")[1])
    assert "sunshine" not in learnt


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("I don’t know", "mac-roman"), ("русский язык", "koi8-r"), ("proszę o pomoc", "iso8859-2")],
)
def test_another_encoding_must_be_named(tmp_path, text, encoding):
    (tmp_path / "a.txt").write_bytes(text.encode(encoding))
    with pytest.raises(ForewordError, match=f"{encoding}, use --encoding"):
        words(tmp_path / "a.txt")
    assert words(tmp_path / "a.txt", encoding) == text.split()


@posix_only
def test_what_cannot_be_read_is_named_and_the_rest_is_learnt(tmp_path):
    folder = tmp_path / "notes"
    folder.mkdir()
    bad = {
        "a.txt": b"\0\1",
        "b.docx": b"PK",
        "c.png": b"",
        "d.jsonl": b"{",
        "e.pdf": b"%PDF-1.4 endobj",
    }
    for name, data in bad.items():
        (folder / name).write_bytes(data)
    (folder / "f.txt").symlink_to("nowhere")
    (folder / "z.txt").write_text("red fox")
    status, _, error = run("learn", folder, folder / "e.pdf")
    assert (status, run("words", "list")[1]) == (0, "fox\t1\nred\t1\n")
    assert all(f"skipped {folder / name}" in error for name in [*bad, "f.txt"])
    assert run("learn", folder / "e.pdf")[0] == 1


@posix_only
def test_pipes_are_read(tmp_path):
    assert run("learn", "-", stdin=b"red fox")[1] == "Learnt from 2 words of new text\n"
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_text, args=(PROSE,), daemon=True).start()
    assert words(pipe) == WORD.findall(PROSE)
