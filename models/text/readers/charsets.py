"""Bytes to text where a mail or a page declares their encoding, rightly or wrongly."""

import codecs
import io

import webencodings

from models.text.decoding import BOMS, lines_of

_BEYOND_THE_WEB = ("utf-7", "utf-32", "iso2022", "hz", "cp", "mac")  # how Python's names start


def codec_of(label: str | None) -> str | None:
    """Python's name for what browsers and mail programs take a label to mean, if it means anything.
    By the WHATWG's table, for example, Latin-1 is Windows-1252."""
    if not label or label.lower() in ("ascii", "us-ascii"):  # a default, more than a claim
        return None
    try:
        python_name = codecs.lookup(label).name
    except (LookupError, ValueError):
        python_name = ""
    known = webencodings.lookup(label) or webencodings.lookup(python_name)
    if known and known.name not in ("replacement", "x-user-defined"):
        return str(known.codec_info.name)
    return python_name if python_name.startswith(_BEYOND_THE_WEB) else None


def decode(data: bytes, name: str, declared: str | None, named: str | None) -> str:
    """Read `data` as `declared`, unless the bytes belie that; and else as any text file is read."""
    is_utf8 = _is_utf8(data)
    if data.startswith(BOMS) or (is_utf8 and not data.isascii() and b"\0" not in data):
        lines = lines_of(io.BytesIO(data), name)
    elif declared is None or (declared == "utf-8" and not is_utf8):
        lines = lines_of(io.BytesIO(data), name, named)
    else:
        lines = lines_of(io.BytesIO(data), name, declared, allows_flaws=True)
    return "".join(lines)


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return False
    return True
