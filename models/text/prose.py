"""The prose of mail, web pages and word-processor files. Their libraries are slow to import."""

import io
import re
from collections.abc import Iterable, Iterator
from email import message_from_bytes, policy
from typing import BinaryIO

from models.text.decoding import lines_of

# What is not the writer's own running text.
_NOT_PROSE = "//head | //nav | //pre | //code | //svg | //template | //noscript | //select"
_QUOTED = """//blockquote | //*[contains(@class, "gmail_quote") or contains(@class, "yahoo_quoted")
             or contains(@class, "moz-cite-prefix")]"""
_MESSAGE_START = re.compile(rb"From \S+ +\w{3} \w{3} +\d")
_SIGNATURE = re.compile(r"^-- ?$.*", re.MULTILINE | re.DOTALL)


def web_page(raw: BinaryIO, name: str, encoding: str | None) -> Iterator[str]:
    yield _html_text("".join(lines_of(raw, name, encoding)), _NOT_PROSE)


def mail(raw: BinaryIO, name: str, encoding: str | None) -> Iterator[str]:
    """One message, or a mailbox of them. Each comes without its headers, quotes and signature."""
    for data in _messages(raw):
        message = message_from_bytes(data.removeprefix(b"\xef\xbb\xbf"), policy=policy.default)
        if (body := message.get_body(("plain", "html"))) is None:
            continue
        if body.get_content_charset() in (None, "us-ascii"):
            payload = io.BytesIO(body.get_payload(decode=True))  # type: ignore[arg-type]
            text = "".join(lines_of(payload, name, encoding))
        else:
            text = body.get_content()
        is_html = body.get_content_subtype() == "html"
        yield _own_words(_html_text(text, f"{_NOT_PROSE} | {_QUOTED}") if is_html else text)


def word_document(raw: BinaryIO, name: str, encoding: str | None) -> Iterator[str]:
    import docx
    from docx.table import Table

    yield _paragraphs(
        _rows([cell.text for cell in row.cells] for row in part.rows)
        if isinstance(part, Table)
        else part.text
        for part in docx.Document(raw).iter_inner_content()
    )


def open_document(raw: BinaryIO, name: str, encoding: str | None) -> Iterator[str]:
    import odfdo

    body = odfdo.Document(io.BytesIO(raw.read())).body
    for aside in body.get_elements("//text:tracked-changes | //office:annotation | //text:note"):
        aside.delete()
    parts = "(//text:p | //text:h | //table:table)[not(ancestor::table:table or ancestor::text:p)]"
    yield _paragraphs(
        _rows([cell.inner_text.strip() for cell in row.cells] for row in part.rows)
        if isinstance(part, odfdo.Table)
        else part.inner_text
        for part in body.get_elements(parts)
    )


def _paragraphs(texts: Iterable[str]) -> str:
    return "\n\n".join(text.strip() for text in texts if text.strip())


def _rows(rows: Iterable[list[str]]) -> str:
    """As a Markdown table, in which a column of passwords is recognised."""
    return "\n".join(f"| {' | '.join(' '.join(cell.split()) for cell in row)} |" for row in rows)


def _html_text(html: str, left_out: str) -> str:
    import html_text

    tree = html_text.parse_html(html)
    for element in tree.xpath(left_out):
        element.drop_tree()
    for cell in tree.xpath("//td[preceding-sibling::*] | //th[preceding-sibling::*]"):
        cell.text = f" | {cell.text or ''}"
    return html_text.extract_text(tree)


def _messages(raw: BinaryIO) -> Iterator[bytes]:
    held: list[bytes] = []
    for line in raw:
        if _MESSAGE_START.match(line) and not (held and held[-1].strip()):
            if held:
                yield b"".join(held)
            held = []
        else:
            held.append(line[1:] if line.startswith(b">From ") else line)
    yield b"".join(held)


def _own_words(text: str) -> str:
    from mailparser_reply import EmailReplyParser

    own = []
    for reply in EmailReplyParser().read(text).replies:
        lines = reply.full_body.splitlines()
        # Under a header, all is quoted unless ">" tells the quotes from the answers between them.
        if reply.headers and not any(line.startswith(">") for line in lines):
            break
        own += ["" if line.startswith((">", "-----")) else line for line in lines]
    return _SIGNATURE.sub("", "\n".join(own))
