"""Documents from files of prose, JSON Lines, folders of them and pipes."""

import codecs
import json
import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, BinaryIO

from models.errors import ForewordError, describe
from models.text.decoding import STANDARD_INPUT, lines_of, open_bytes, read_lines
from models.text.markdown.plain_text import prose_lines
from models.text.readers.mail import read_mail
from models.text.readers.odt import read_open_document
from models.text.readers.open_file import LimitError, OpenFile
from models.text.readers.web_page import read_web_page
from models.text.readers.word import read_word
from models.text.suffixes import JSON_LINES, MARKDOWN, TEXT
from models.text.tokens import COLOUR_CODE, WORD

Reader = Callable[[OpenFile], Iterator[str]]
OnSkip = Callable[[str], object]  # is told what was not read, and why

READERS: dict[str, Reader] = {
    **dict.fromkeys((".eml", ".mbox"), read_mail),
    **dict.fromkeys((".html", ".htm", ".xhtml"), read_web_page),
    ".docx": read_word,
    ".odt": read_open_document,
}
READ_IN_FOLDERS = TEXT | MARKDOWN | JSON_LINES | READERS.keys()
MARKUP = {".xml", ".svg", ".fodt", ".json", ".css", ".js", ".ics", ".vcf", ".mht", ".mhtml"}
LONGEST_DOCUMENT = 1 << 20  # characters; a longer file counts as several documents
MOST_HELD = 100_000_000  # characters, for the commands that keep all of a text in memory

# How a file with no telling name starts, if it is a mailbox, a mail or a web page.
_OPENINGS = {
    ".mbox": re.compile(
        rb"\s*(?:From .*\n)?(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?(?:From|Received): .*(?:\n[ \t].*)?@"
    ),
    ".html": re.compile(rb"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)", re.IGNORECASE),
}


class NotProseError(ForewordError):
    """A file is of a kind that no reader takes."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"{path}: not text, Markdown, JSON Lines, mail, HTML, .docx or .odt")


@dataclass(frozen=True)
class Document:
    """One text of a corpus, with the labels that training groups it by."""

    text: str
    source: str
    topic: str | None = None
    style: str | None = None


@dataclass(frozen=True)
class CorpusFile:
    """A file to be read, and how to read and label its documents."""

    path: Path
    source: str
    topic: str | None = None
    encoding: str | None = None
    is_named: bool = True  # by the user, and not only found in a folder
    keeps_markdown: bool = False  # with its code and links

    @property
    def is_json_lines(self) -> bool:
        return _kind(self.path) in JSON_LINES


def find_files(paths: Iterable[Path], encoding: str | None = None) -> list[CorpusFile]:
    """Every file but the hidden ones, in a fixed order. A subfolder's name is its files' topic."""
    found = []
    for path in paths:
        if path != STANDARD_INPUT:
            path.stat()  # a missing path is an error, not an empty corpus
        if not path.is_dir():
            found.append(CorpusFile(path, path.name.split(".")[0], encoding=encoding))
            continue
        for file in sorted(files_in(path)):
            parts = file.relative_to(path).parts
            topic = parts[0] if len(parts) > 1 else None
            own_name = file.name.split(".")[0] if _kind(file) in JSON_LINES else None
            source = own_name or path.resolve().name
            found.append(CorpusFile(file, source, topic, encoding, is_named=False))
    return found


def read_documents(file: CorpusFile, on_skip: OnSkip = lambda _: None) -> Iterator[Document]:
    """The documents of one file. `on_skip` is told of any part of it that cannot be read."""
    if not file.is_named:
        if file.path.is_dir():
            os.listdir(file.path)  # noqa: PTH208 (for the error that kept us out of it)
        if _kind(file.path) not in READ_IN_FOLDERS or not file.path.is_file():
            raise NotProseError(file.path)
    if file.is_json_lines:
        for record in read_records(file, "text", str):
            yield Document(
                record["text"],
                source=_label(record, "source") or file.source,
                topic=_label(record, "topic") or file.topic,
                style=_label(record, "style"),
            )
        return
    with open_bytes(file.path) as raw:
        for text in _texts(raw, file, on_skip):
            yield Document(text, file.source, file.topic)


def read_all(
    files: Iterable[CorpusFile], on_skip: OnSkip, *, strict: bool = True
) -> Iterator[Document]:
    """The documents of all the files that can be read. It is an error if none can.

    With `strict`, so is a failure to read a file of prose that the user named.
    """
    problems: list[str] = []
    has_read = False
    for file in files:
        try:
            for document in read_documents(file, problems.append):
                has_read = True
                yield document
        except (ForewordError, OSError) as error:
            if strict and file.is_named and not isinstance(error, NotProseError):
                raise
            problems.append(describe(error))
    fatal = problems.pop() if problems and not has_read else None
    for problem in problems:
        on_skip(problem)
    if fatal:
        raise ForewordError(fatal)


def read_texts(
    path: Path,
    encoding: str | None = None,
    on_skip: OnSkip = lambda _: None,
    *,
    keeps_markdown: bool = False,
) -> list[str]:
    """The documents of one path, which must have words in them."""
    files = [replace(file, keeps_markdown=keeps_markdown) for file in find_files([path], encoding)]
    texts = []
    size = 0
    for document in read_all(files, on_skip):
        size += len(document.text)
        if size > MOST_HELD:
            raise LimitError(str(path), f"{MOST_HELD:,} characters")
        texts.append(document.text)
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


def files_in(folder: Path) -> Iterator[Path]:
    """A folder's files, and any subfolder that cannot be listed, so that it is reported."""
    closed: list[OSError] = []
    for parent, folders, files in os.walk(folder, onerror=closed.append):
        folders[:] = [name for name in folders if not name.startswith(".")]
        yield from (Path(parent, name) for name in files if not name.startswith("."))
    yield from (Path(error.filename) for error in closed)


def _texts(raw: BinaryIO, file: CorpusFile, on_skip: OnSkip) -> Iterator[str]:
    kind = _kind(file.path)
    name = str(file.path)
    if kind not in READERS:
        kind = _kind_by_content(raw, file.path)
    if kind not in READERS:
        lines = (COLOUR_CODE.sub("", line) for line in lines_of(raw, name, file.encoding))
        strips_markdown = kind in MARKDOWN and not file.keeps_markdown
        yield from _join(prose_lines(lines) if strips_markdown else lines)
        return
    try:
        for text in READERS[kind](OpenFile(raw, name, file.encoding, on_skip)):
            yield from _join(COLOUR_CODE.sub("", text).splitlines(keepends=True))
    except (ForewordError, OSError):
        raise
    except Exception as error:  # each library, and each that it uses, has errors of its own
        raise ForewordError(f"{name}: a damaged {kind} file") from error


def _kind_by_content(raw: BinaryIO, path: Path) -> str:
    import filetype

    kind = _kind(path)
    start = raw.read(8192).removeprefix(codecs.BOM_UTF8)
    raw.seek(0)
    found = f".{filetype.guess_extension(start)}"
    if found in READERS:
        return found
    # Other signatures are so short that a sentence may start with one. Their files hold NULs.
    is_binary = b"\0" in start and found != ".None" and kind not in TEXT
    if found in (".pdf", ".rtf", ".ps") or is_binary or kind in MARKUP:
        raise NotProseError(path)
    if kind in TEXT | MARKDOWN:
        return kind
    return next((ending for ending, opening in _OPENINGS.items() if opening.match(start)), kind)


def _label(record: dict[str, Any], key: str) -> str | None:
    return None if record.get(key) is None else str(record[key]).strip()


def _kind(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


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
