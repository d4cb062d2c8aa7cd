"""Mail gives its writer's own words, and a bad message costs only itself."""

import gzip

import pytest

from models.errors import ForewordError
from tests.support import run

ENVELOPE = b"From jo@example.org Tue Mar  5 08:15:00 2024\n"
OWN = "The kettle is on."


def message(body, kind="text/plain; charset=utf-8", headers=""):
    head = f"From: jo@example.org\n{headers}Content-Type: {kind}\n\n".encode()
    return head + (body.encode() if isinstance(body, str) else body) + b"\n"


def mailbox(*messages, envelope=ENVELOPE):
    return b"\n".join(envelope + each for each in messages)


def multipart(subtype, *parts):
    body = b"".join(b"--edge\n" + part for part in parts) + b"--edge--"
    return message(body, f"multipart/{subtype}; boundary=edge")


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"\r"])
@pytest.mark.parametrize(
    "envelope",
    [b"From \n", b"From -\n", b"From MAILER-DAEMON\n", b"From jo 5 Mar 2024 08:15 +0100\n"],
)
def test_every_message_of_a_mailbox_is_read(read, envelope, line_end):
    data = mailbox(message("One"), message("Two"), envelope=envelope).replace(b"\n", line_end)
    assert read("a.mbox", data) == ["One", "Two"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_mailbox_needs_no_blank_lines_and_may_have_been_through_an_editor(read, encoding):
    data = b"From \r\n" + message("Café") + b"From \r\n" + message("Two")
    assert read("a.mbox", data.decode().encode(encoding)) == ["Café", "Two"]


def test_a_mailbox_is_known_by_its_start(read):
    data = mailbox(message("One"), message("Two"), envelope=b"From \r\n")
    assert read("Sent", data) == ["One", "Two"]


def test_prose_that_starts_with_from_splits_nothing(read):
    body = "Hello\n\nFrom now on\nRule: no shoes\n\nFrom 9:30 Mon Jan 8 we open\nto all"
    assert read("a.mbox", mailbox(message(body + "\n>From here\n>>From a quote"))) == [
        body + "\nFrom here"
    ]


def test_a_message_that_thunderbird_has_deleted_is_not_read(read):
    kept = message("Kept", headers="X-Mozilla-Status: 0001\n")
    deleted = message("Deleted", headers="X-Mozilla-Status: 0009\n")
    assert read("a.mbox", mailbox(kept, deleted)) == ["Kept"]


@pytest.mark.parametrize(
    ("text", "declared", "actual"),
    [
        ("I won’t go", "iso-8859-1", "cp1252"),
        ("Kapıyı “aç”", "iso-8859-9", "cp1254"),
        ("สวัสดี", "windows-874", "cp874"),
        ("안녕", "ks_c_5601-1987", "cp949"),
        ("こんにちは", "iso-2022-jp", "iso2022-jp"),
        ("A café", "utf-7", "utf-7"),
        ("A café", "unknown-8bit", "utf-8"),
        ("A café", "base64", "utf-8"),
        ("A café", "iso-8859-1", "utf-8"),
        ("The café is closed today", "utf-8", "cp1252"),
    ],
)
def test_a_charset_is_taken_as_mail_programs_take_it(read, text, declared, actual):
    assert read("a.eml", message(text.encode(actual), f"text/plain; charset={declared}")) == [text]


BAD = {
    "koi8-r, use --encoding": message("Я говорю по-русски".encode("koi8-r"), "text/plain"),
    "Base64": message("SGVsbG8gd", headers="Content-Transfer-Encoding: base64\n"),
    "parts cannot be found": message("Text", "multipart/mixed; boundary=lost"),
    "headers are broken": b"To: a@example.org,\nb@example.org\n" + message("Text"),
    "encrypted": multipart("encrypted", message("Version: 1", "application/pgp-encrypted")),
    "text/enriched": message("<bold>Text</bold>", "text/enriched"),
    "inside one another": message("<b>" * 6000, "text/html"),
    "damaged": b"".join(
        b"Content-Type: multipart/mixed; boundary=%d\n\n--%d\n" % (n, n) for n in range(1100)
    ),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_message_costs_only_itself(read, skipped, cause):
    assert read("a.mbox", mailbox(message("One"), BAD[cause], message("Three"))) == ["One", "Three"]
    [problem] = skipped
    assert "a.mbox, message 2: " in problem
    assert cause in problem


def test_a_bad_message_is_named_on_standard_error(tmp_path):
    (tmp_path / "a.mbox").write_bytes(mailbox(BAD["Base64"], message("red fox")))
    status, output, error = run("learn", tmp_path / "a.mbox")
    assert (status, output) == (0, "Learnt from 2 words of new text\n")
    assert f"skipped {tmp_path / 'a.mbox'}, message 1: " in error


def test_a_message_past_the_limit_costs_only_itself(read, skipped):
    data = gzip.compress(mailbox(message(b"a" * 50_000_001), message("Two")), 1)
    assert read("a.mbox.gz", data) == ["Two"]
    assert skipped[0].endswith("message 1: past the limit of 50 MB")


def test_a_lone_bad_message_is_an_error(read):
    with pytest.raises(ForewordError, match=r"a\.eml: an encrypted message"):
        read("a.eml", message("-----BEGIN PGP MESSAGE-----\n\nabcd"))


@pytest.mark.parametrize(
    "introduction",
    [
        "Von: Sam\nGesendet: Dienstag\nAn: Jo\nBetreff: Tee",
        "De: Sam <sam@example.org>\nEnviado el: martes\nPara: Jo",
        "________________\nDe\u00a0: Sam\nEnvoyé\u00a0: mardi\nÀ\u00a0: Jo",
        "*From:* Sam\n*Date:* Tuesday\n*To:* Jo, Al,\nMo\n*Subject:* Tea",
        "From: Sam\n\nSent: Tuesday\n\nTo: Jo",
        "От: Sam\nОтправлено: вторник",
        "Oddi wrth: Sam <sam@example.org>\nAnfonwyd: 5 Mawrth 2024 08:15\nAt: Jo\nPwnc: Te",
        "---------- Forwarded message ---------",
        "El mar, 5 mar 2024 a las 8:15, Sam (<sam@example.org>)\nescribió:",
        "Op 5 mrt 2024 om 08:15 schreef Sam:",
    ],
)
def test_all_under_a_quoted_header_is_left_out(read, introduction):
    body = f"{OWN}\n\n{introduction}\n\nTheir words\n> Older words\nMore of theirs"
    assert read("a.eml", message(body)) == [OWN]


@pytest.mark.parametrize(
    "introduction",
    ["Sam napisał:", "2024年3月5日(火) 8:15 Sam <sam@example.org>:", "From: Sam\nSent: Tuesday"],
)
def test_answers_between_quotes_are_kept(read, introduction):
    body = f"Hello\n{introduction}\n> Tea?\nYes\n> Cake?\nNo"
    assert read("a.eml", message(body)) == ["Hello\n\nYes\n\nNo"]


@pytest.mark.parametrize(
    "prose",
    [
        "From: Leeds\nTo: York",
        "From: Leeds\nTo: York\nDate: 5 March 2024 08:15\nSeat: 12",
        "Von: Bonn\nAn: Bord\nDatum: morgen",
        "Date: Tuesday\nSubject: history",
        "On Tuesday the nurse wrote:",
        "On 5 March 2024 at 08:15 this happened:",
        "Email: document@example.org\nWhen: 5 March 2024 08:15\nWhere: the hall\nBring: cake",
        "----- Part two -----",
        "--",
    ],
)
def test_prose_that_looks_like_a_header_is_kept(read, prose):
    body = f"Hello\n\n{prose}\n\n{OWN}"
    assert read("a.eml", message(body)) == [body]


@pytest.mark.parametrize(("wrap", "option"), [("kettle \nis", ""), ("ket \ntle is", "; delsp=yes")])
def test_flowed_lines_are_joined(read, wrap, option):
    body = f"The {wrap} on.\n >5 cups \n> Quoted \n> words\n-- \nJo"
    data = message(body, f"text/plain; format=Flowed{option}")
    assert read("a.eml", data) == [f"{OWN}\n>5 cups"]


def test_text_on_both_sides_of_a_picture_is_read_but_no_attached_file(read):
    picture = message("PNG", "image/png")
    file = message("A file", "text/plain; name=a.txt")
    data = multipart("mixed", message("Before"), picture, message("After"), file)
    assert read("a.eml", data) == ["Before\n\nAfter"]


@pytest.mark.parametrize(("plain", "expected"), [("Plain", "Plain"), ("", "Rich")])
def test_one_alternative_with_text_is_read(read, plain, expected):
    data = multipart("alternative", message(plain), message("<p>Rich</p>", "text/html"))
    assert read("a.eml", data) == [expected]


@pytest.mark.parametrize(
    "rest",
    [
        "<div>Am 05.03.24 um 08:15 schrieb Sam:</div><blockquote>Theirs</blockquote>",
        "<div class='gmail_quote x'>Theirs</div>",
        "<hr><div><b>Van:</b> Sam<br><b>Verzonden:</b> dinsdag</div><div>Theirs</div>",
        "<pre class=moz-signature>Jo, 12 High Street</pre>",
    ],
)
def test_quotes_are_left_out_of_html(read, rest):
    html = f"<table><tr><td><p>Hello</p><pre>{OWN}</pre>{rest}</table>"
    assert read("a.eml", message(html, "text/html")) == [f"Hello\n\n{OWN}"]


def test_colour_codes_from_a_terminal_cost_no_word(read):
    assert read("a.eml", message(f"\x1b[32m{OWN}\x1b[0m")) == [OWN]
