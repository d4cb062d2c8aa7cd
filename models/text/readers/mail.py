"""The writer's own words in a message, or in each message of a mailbox."""

import re
from collections.abc import Iterator
from email import errors, message_from_bytes
from email.message import Message
from typing import cast

from models.errors import ForewordError
from models.text.readers.charsets import codec_of, decode
from models.text.readers.layout import Layout
from models.text.readers.mailbox import RawMessage, split_messages
from models.text.readers.open_file import MOST_LINES, LimitError, OpenFile, check_bytes
from models.text.readers.replies import own_words
from models.text.readers.walker import Attributes, Ending
from models.text.readers.web_page import HtmlWalker, declared_codec, html_text

LONGEST_HEADER = 2000  # characters
_STATUS = "x-mozilla-status"
_DELETED = re.compile(r"[0-9a-f]{3}[89a-f]", re.IGNORECASE)  # a status with the bit 0x0008
_HEADERS = ("content-type", "content-transfer-encoding", "content-disposition", _STATUS)
_TEXTS = ("text/plain", "text/html")
_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
_QUOTE_CLASSES = {"gmail_quote", "yahoo_quoted", "protonmail_quote"}
_SIGNATURE_CLASSES = {"gmail_signature", "gmail_signature_prefix", "moz-signature"}
_STRAY_HEADER = re.compile(r"(?:.+\n)*?(?:From|Date|Subject|Content-Type): ")


def read_mail(source: OpenFile) -> Iterator[str]:
    """Each message without its headers, quotes and signature. A bad one costs only itself."""
    for number, message in enumerate(split_messages(source.raw), 1):
        if not message.has_envelope:
            yield _message_text(message, source.name, source.encoding)
            continue
        try:
            yield _message_text(message, f"{source.name}, message {number}", source.encoding)
        except ForewordError as error:
            source.on_skip(str(error))


class _Part(Message):
    """Keeps only the headers that are used. `email` looks through them all for every part, and
    takes quadratic time over a long one."""

    def set_raw(self, name: str, value: str) -> None:
        if name.lower() in _HEADERS and name not in self:
            super().set_raw(name, value[:LONGEST_HEADER].strip())

    def has_defect(self, kind: type[errors.MessageDefect]) -> bool:
        return any(isinstance(defect, kind) for defect in self.defects)

    def parameter(self, name: str) -> str:
        return str(self.get_param(name, "")).lower()


class _MailWalker(HtmlWalker):
    """Writes a quote as one line of `>`, so that `own_words` knows the line that introduces it."""

    left_out = HtmlWalker.left_out - {"pre"}  # mail programs put plain text in it

    def enter(self, name: str, attributes: Attributes) -> Ending:
        classes = set(attributes.get("class", "").split())
        if name == "blockquote" or classes & _QUOTE_CLASSES:
            self.layout.end_paragraph()
            self.layout.add(">")
            self.hide()
            return self.layout.end_paragraph
        if classes & _SIGNATURE_CLASSES:
            self.hide()
            return self.layout.end_paragraph
        return super().enter(name, attributes)


def _message_text(raw: RawMessage, name: str, encoding: str | None) -> str:
    check_bytes(raw.size, name)
    if raw.lines > MOST_LINES:
        raise LimitError(name, f"{MOST_LINES:,} lines")
    try:
        message = message_from_bytes(raw.data, _Part)
        if _DELETED.fullmatch(str(message[_STATUS])):  # it stays until the folder is compacted
            return ""
        kind = message.get_content_type()
        if kind in _ENCRYPTED:
            raise ForewordError(f"{name}: an encrypted message")
        if message.get_content_maintype() == "text" and kind not in _TEXTS:
            raise ForewordError(f"{name}: a message in {kind}, not plain text or HTML")
        return own_words(_shown(message, name, encoding))
    except (RecursionError, ValueError, LookupError, TypeError) as error:  # `email` raises them all
        raise ForewordError(f"{name}: a damaged message") from error


def _shown(part: _Part, name: str, encoding: str | None) -> str:
    """The text that a mail program shows for a part. An attachment has none."""
    kind = part.get_content_type()
    if part.get_content_disposition() == "attachment":
        return ""
    if kind in _TEXTS:
        return _body(part, name, encoding)
    if part.get_content_maintype() != "multipart":
        return ""
    if not part.is_multipart():
        raise ForewordError(f"{name}: a damaged message, whose parts cannot be found")
    parts = cast(list[_Part], part.get_payload())
    # Any other text with a name is a file, even if it is shown in line.
    others = [each for each in parts[1:] if not each.get_filename()]
    texts = (_shown(each, name, encoding) for each in [*parts[:1], *others])
    if kind in ("multipart/alternative", "multipart/related"):
        return next(filter(str.strip, texts), "")  # the plainest alternative comes first
    return "\n\n".join(filter(None, texts))


def _body(part: _Part, name: str, encoding: str | None) -> str:
    data = cast(bytes, part.get_payload(decode=True))
    if part.has_defect(errors.InvalidBase64LengthDefect):
        raise ForewordError(f"{name}: a damaged message, whose Base64 is cut short")
    declared = codec_of(part.parameter("charset"))
    if part.get_content_subtype() == "html":
        html = decode(data, name, declared or declared_codec(data), encoding)
        return html_text(html, _MailWalker(Layout(name)))
    text = decode(data, name, declared, encoding)
    if part.has_defect(errors.MissingHeaderBodySeparatorDefect) and _STRAY_HEADER.match(text):
        raise ForewordError(f"{name}: a damaged message, whose headers are broken")
    if text.lstrip().startswith("-----BEGIN PGP MESSAGE-----"):
        raise ForewordError(f"{name}: an encrypted message")
    if part.parameter("format") == "flowed":
        return _unflowed(text, deletes_spaces=part.parameter("delsp") == "yes")
    return text


def _unflowed(text: str, *, deletes_spaces: bool) -> str:
    """Join the lines that were wrapped for sending, which end with a space (RFC 3676)."""
    pieces: list[str] = []
    is_open = False
    for line in text.split("\n"):
        is_apart = line.startswith(">") or line == "-- "
        if pieces and (is_apart or not is_open):
            pieces.append("\n")
        is_open = line.endswith(" ") and line != " " and not is_apart
        # The sender's added space stays before a `>` that would else pass for a quote.
        content = line if line.startswith(" >") else line.removeprefix(" ")
        pieces.append(content[:-1] if is_open and deletes_spaces else content)
    return "".join(pieces)
