"""The bytes of a phrase bank, which its user may have saved in any editor."""

import codecs
import io
import re
from collections.abc import Mapping
from pathlib import Path

from models.errors import ForewordError
from models.text.decoding import BAD_BYTES, detect_encoding

_UTF_16_BY_MARK = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
# A bank that is not Unicode is in the Windows code page of its language. A detector would have too
# few letters to go on, and would change its mind as phrases are added.
_WESTERN = "cp1252"
_OTHER_CODE_PAGES = {
    "cp1250": ("cs", "hu", "pl", "ro", "sh", "sk", "sl"),
    "cp1251": ("bg", "mk", "ru", "uk"),
    "cp1253": ("el",),
    "cp1254": ("tr",),
    "cp1257": ("lt", "lv"),
    "cp1258": ("vi",),
    "cp949": ("ko",),
}
# Five accented letters together, none doubled: Cyrillic or Greek, when it is read as Western.
_ANOTHER_SCRIPT = re.compile(r"(?:([À-ÿ])(?!\1)){5}")


class BankFile:
    """Reads a bank's bytes as lines, and adds text to them in their own encoding and line ends."""

    def __init__(self, path: Path, data: bytes, language: str) -> None:
        self.path = path
        self.data = data
        self.language = language
        self.encoding = _encoding_of(path, data, language)
        if self.encoding == "utf-8":
            self._text = BAD_BYTES.sub(_as_western, data.decode("utf-8", "surrogateescape"))
        else:
            self._text = data.decode(self.encoding, "replace")
        if "\0" in self._text or (self.encoding == _WESTERN and _ANOTHER_SCRIPT.search(self._text)):
            raise ForewordError(f"{path}: not {self.encoding} text; save it as UTF-8")

    def lines(self) -> list[str]:
        """Its lines, each of which ends in `\\n` whatever the file has."""
        return list(io.StringIO(self._text.removeprefix("\ufeff"), newline=None))

    def with_lines(self, changed: Mapping[int, str | None]) -> "BankFile":
        """A copy in which some lines, from 0, have other words, or with None are left out."""
        text = self._text.removeprefix("\ufeff")
        lines = list(io.StringIO(text, newline=""))
        for number, words in changed.items():
            end = lines[number].removeprefix(lines[number].rstrip("\r\n"))
            lines[number] = "" if words is None else words + end
        whole = self._text.removesuffix(text) + "".join(lines)
        if not self.can_hold(whole):
            raise ForewordError(f"{self.path} cannot hold that; save it as UTF-8")
        return BankFile(self.path, whole.encode(self.encoding), self.language)

    def can_hold(self, text: str) -> bool:
        """Whether the file's encoding has every character of a text."""
        return text.encode(self.encoding, "ignore").decode(self.encoding) == text

    def with_added(self, text: str) -> "BankFile":
        """A copy with its bytes as they are, and then a text, which starts on a new line."""
        if self._text and not self._text.endswith(("\n", "\r")):
            text = "\n" + text
        line_end = re.search(r"\r\n|\r|\n", self._text)
        text = text.replace("\n", line_end.group() if line_end else "\n")
        return BankFile(self.path, self.data + text.encode(self.encoding), self.language)


def _encoding_of(path: Path, data: bytes, language: str) -> str:
    """A bank's encoding. UTF-16 has its byte order named, so that what is added gets no mark."""
    if data[:2] in _UTF_16_BY_MARK:
        return _UTF_16_BY_MARK[data[:2]]
    if data.startswith(codecs.BOM_UTF8) or detect_encoding(data, str(path)) == "utf-8":
        return "utf-8"
    return next((page for page, codes in _OTHER_CODE_PAGES.items() if language in codes), _WESTERN)


def _as_western(stray: re.Match[str]) -> str:
    """Read a stray byte in UTF-8 as Windows-1252, from which it has most often been pasted."""
    return stray.group().encode("utf-8", "surrogateescape").decode(_WESTERN, "replace")
