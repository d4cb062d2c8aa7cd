"""Documents from text and Markdown files, JSON Lines and folders of them."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from models.errors import ForewordError
from models.text.decoding import read_lines
from models.text.tokens import WORD

MARKDOWN = {".md", ".markdown"}
JSON_LINES = {".jsonl", ".ndjson"}
READ_IN_FOLDERS = {".txt", ".text"} | MARKDOWN | JSON_LINES
LONGEST_DOCUMENT = 1 << 20  # characters; a longer file counts as several documents

_LINK_TARGET = re.compile(r"(?<=\])\([^()\s]*\)|</?[a-z][^<>]*>")


@dataclass(frozen=True)
class Document:
    text: str
    source: str
    topic: str | None = None
    style: str | None = None


@dataclass(frozen=True)
class CorpusFile:
    path: Path
    source: str
    topic: str | None = None
    encoding: str | None = None

    @property
    def is_json_lines(self) -> bool:
        return _kind(self.path) in JSON_LINES


def find_files(paths: Iterable[Path], encoding: str | None = None) -> list[CorpusFile]:
    """Every file to read, in a fixed order. A subfolder's name is its files' topic."""
    found = []
    for path in paths:
        path.stat()  # a missing path is an error, not an empty corpus
        if not path.is_dir():
            found.append(CorpusFile(path, path.name.split(".")[0], None, encoding))
            continue
        for file in sorted(path.rglob("*")):
            parts = file.relative_to(path).parts
            hidden = any(part.startswith(".") for part in parts)
            if _kind(file) in READ_IN_FOLDERS and file.is_file() and not hidden:
                topic = parts[0] if len(parts) > 1 else None
                source = file.name.split(".")[0] if _kind(file) in JSON_LINES else None
                found.append(CorpusFile(file, source or path.resolve().name, topic, encoding))
    return found


def read_documents(file: CorpusFile) -> Iterator[Document]:
    if file.is_json_lines:
        for record in read_records(file, "text", str):
            source, topic, style = (_label(record, key) for key in ("source", "topic", "style"))
            yield Document(record["text"], source or file.source, topic or file.topic, style)
        return
    lines = read_lines(file.path, file.encoding)
    for text in _join(_prose(lines) if _kind(file.path) in MARKDOWN else lines):
        yield Document(text, file.source, file.topic)


def read_texts(path: Path, encoding: str | None = None) -> list[str]:
    """The documents of one file that must have words in it."""
    texts = [each.text for file in find_files([path], encoding) for each in read_documents(file)]
    if not any(map(WORD.search, texts)):
        raise ForewordError(f"{path}: no words were found")
    return texts


def read_records(file: CorpusFile, field: str, kind: type) -> Iterator[dict[str, Any]]:
    """The objects of a JSON Lines file, each of which must hold `field`."""
    for number, line in enumerate(read_lines(file.path, file.encoding), 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError) as error:
            raise ForewordError(f"{file.path}, line {number}: not one JSON object") from error
        if not isinstance(record, dict) or not isinstance(record.get(field), kind):
            raise ForewordError(f'{file.path}, line {number}: no "{field}" field')
        yield record


def _label(record: dict[str, Any], key: str) -> str | None:
    return None if record.get(key) is None else str(record[key]).strip()


def _kind(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def _prose(lines: Iterable[str]) -> Iterator[str]:
    """Markdown without its fenced code, link targets and HTML tags."""
    in_code = False
    for line in lines:
        if line.lstrip().startswith(("```", "~~~")):
            in_code = not in_code
        elif not in_code:
            yield _LINK_TARGET.sub("", line)


def _join(lines: Iterable[str]) -> Iterator[str]:
    held: list[str] = []
    size = 0
    for line in lines:
        held.append(line)
        size += len(line)
        if size >= LONGEST_DOCUMENT:
            yield "".join(held)
            held, size = [], 0
    if held:
        yield "".join(held)
