"""A document's file: its path, how it is encoded, and what it held when last read or saved."""

from dataclasses import dataclass
from pathlib import Path

from core.atomic import write_atomically
from models.errors import ForewordError
from models.text.decoding import detect_encoding


@dataclass
class TextFile:
    path: Path | None = None
    saved_text: str = ""
    encoding: str = "utf_8"

    @property
    def name(self) -> str:
        return self.path.name if self.path else "Untitled"

    def save(self, text: str, path: Path) -> None:
        write_atomically(path, text.encode(self.encoding))
        self.path, self.saved_text = path, text


def open_file(path: Path | None) -> TextFile:
    """Read a file. One that does not exist yet is empty."""
    if path is None or not path.exists():
        return TextFile(path)
    if not path.is_file():
        raise ForewordError(f"{path}: a folder or device, not a file")
    data = path.read_bytes()
    encoding = detect_encoding(data, str(path))
    return TextFile(path, data.decode(encoding), encoding)
