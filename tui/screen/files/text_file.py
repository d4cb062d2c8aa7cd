"""A document's file: its path, how it is encoded, and what it held when last read or saved."""

import codecs
import hashlib
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from core.user.atomic import write_document
from models.errors import ForewordError
from models.text.decoding import BAD_BYTES, SURE_ENCODINGS, detect_encoding
from tui.screen.text.limits import MOST_CHARACTERS, check_limits, check_size

WIDEST_CHARACTER = 4  # bytes
BOM = "\ufeff"
_LABELS = {"utf-16-le": "UTF-16", "utf-16-be": "UTF-16 BE"}
_LABELS |= {f"cp{page}": f"Windows-{page}" for page in range(1250, 1259)}


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


@dataclass
class TextFile:
    """What is known of a document's file. One that was never saved has no path."""

    path: Path | None = None
    saved_text: str = ""
    encoding: str = "utf-8"
    has_bom: bool = False
    digest: str = ""  # of the bytes on disk that the text came from
    remark: str = ""  # on how it was read, if there is doubt

    @property
    def name(self) -> str:
        return self.path.name if self.path else "Untitled"

    @property
    def encoding_label(self) -> str:
        if self.has_bom and self.encoding == "utf-8":
            return "UTF-8 BOM"
        return _LABELS.get(self.encoding, self.encoding.upper())

    def unencodable(self, text: str) -> str:
        """The first character that this file's encoding cannot hold, if any."""
        try:
            text.encode(self.encoding, _errors(self.encoding))
        except UnicodeEncodeError as error:
            return text[error.start]
        return ""

    def use_utf8(self) -> None:
        """Be saved as plain UTF-8 from now on."""
        self.encoding = "utf-8"
        self.has_bom = False

    def rebase(self, *, encoding: str, has_bom: bool, digest: str) -> None:
        """Stand for an earlier version of the file, so that a save asks if it has changed since."""
        self.encoding = encoding
        self.has_bom = has_bom
        self.digest = digest

    def is_at(self, path: Path) -> bool:
        """Whether a path leads to this file, through any links."""
        return self.path is not None and os.path.realpath(self.path) == os.path.realpath(path)

    def changed_on_disk(self) -> bool:
        """Whether another program has changed the file since it was read or saved."""
        path = self.path
        if path is None or not path.is_file():
            return False
        is_huge = path.stat().st_size > WIDEST_CHARACTER * (MOST_CHARACTERS + 1)
        return is_huge or _digest(path.read_bytes()) != self.digest

    def save(self, text: str, path: Path, keep_copy: Callable[[], bool], needs_copy: bool) -> None:
        """Write a text to a path, which becomes this file's. See `write_document` for the copy."""
        check_limits(text, "The text")
        if path.exists():
            _require_file(path)
            # Renaming over a read-only file would succeed, as would any write by root.
            if not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222):
                raise ForewordError("The file is read-only")
        elif not Path(os.path.realpath(path)).parent.is_dir():
            raise ForewordError("Its folder does not exist")
        data = (BOM + text if self.has_bom else text).encode(self.encoding, _errors(self.encoding))
        write_document(path, data, keep_copy, needs_copy=needs_copy)
        self.path = path
        self.saved_text = text
        self.digest = _digest(data)


def open_file(path: Path | None, encoding: str | None = None) -> TextFile:
    """Read a file. One that does not exist yet is empty."""
    if path is None or not path.exists():
        data = "".encode(encoding or "utf-8")  # a byte order mark, if the encoding has one
    else:
        _require_file(path)
        check_size(path.stat().st_size // WIDEST_CHARACTER - 1, str(path))
        data = path.read_bytes()
    named = encoding or detect_encoding(data, str(path))
    codec = _exact_codec(named, data)
    try:
        text = data.decode(codec, _errors(codec))
        is_exact = text.encode(codec, _errors(codec)) == data
    except UnicodeError:
        is_exact = False
    if not is_exact:
        raise ForewordError(f"{path}: not {codec} text throughout")
    if "\0" in text:
        raise ForewordError(f"{path}: a binary file, or not {codec} text")
    file = TextFile(path, text.removeprefix(BOM), codec, text.startswith(BOM), _digest(data))
    check_limits(file.saved_text, str(path))
    if not text.isascii() and BAD_BYTES.search(text):
        file.remark = (
            f"Bytes that are not {file.encoding_label} show as ▯, and are kept as they are"
        )
    elif not encoding and named not in SURE_ENCODINGS:
        file.remark = (
            f"Read as {file.encoding_label}. If that is wrong, start again with --encoding"
        )
    return file


def _errors(codec: str) -> str:
    """The error handler with which any bytes come back as they were."""
    return "surrogatepass" if codec.startswith(("utf-16", "utf-32")) else "surrogateescape"


def _require_file(path: Path) -> None:
    if not path.is_file():
        raise ForewordError(f"{path}: a {'folder' if path.is_dir() else 'device'}, not a file")


def _exact_codec(encoding: str, data: bytes) -> str:
    """The codec that keeps the byte order and its mark, so that a save changes neither."""
    name = codecs.lookup(encoding).name.removesuffix("-sig")
    if name in ("utf-16", "utf-32"):
        return f"{name}-be" if data.startswith(BOM.encode(f"{name}-be")) else f"{name}-le"
    return name
