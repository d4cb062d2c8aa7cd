"""Rescue files: a private copy of unsaved text that outlasts its program."""

import json
import re
import time
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

from core.secrets.codes import Codes
from core.secrets.files import holds_secrets
from core.secrets.redaction import HIDDEN, REACH, Redactor
from models.errors import ForewordError, describe
from models.text.tokens import MASK
from tui.screen.files import claims

FORMAT_VERSION = 1
EXCERPT = 60  # characters
LIST_REACH = 10_000  # characters before an excerpt in which a list of secrets' heading is seen


@dataclass(frozen=True)
class Rescue:
    """An unsaved text, and what is known of its file."""

    text: str
    cursor: int
    path: str | None
    encoding: str
    has_bom: bool
    digest: str  # of the file that the text was based on

    def to_bytes(self) -> bytes:
        """As it is on disk: a line of JSON with every other field, and then the text in UTF-8."""
        header = {"format": FORMAT_VERSION, **asdict(self)}
        text = header.pop("text")
        return f"{json.dumps(header)}\n{text}".encode(errors="surrogatepass")


def read_rescue(file: Path) -> Rescue:
    """Read a rescue file, or raise an error that says where it is kept."""
    try:
        line, text = file.read_bytes().decode(errors="surrogatepass").split("\n", 1)
        header = json.loads(line)
        if header.pop("format") > FORMAT_VERSION:
            raise ForewordError(f"Unsaved text from a newer Foreword is kept in {file}")
        return Rescue(text, **header)
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise ForewordError(f"A damaged rescue file is kept in {file}") from error


@dataclass(frozen=True)
class Orphan:
    """A rescue file whose editor has gone."""

    file: Path
    rescue: Rescue
    written: float

    @property
    def name(self) -> str:
        return self.rescue.path or "Untitled"

    @property
    def when(self) -> str:
        return time.strftime("%d %b %Y, %H:%M", time.localtime(self.written))

    def excerpt(self, redactor: Redactor, codes: Codes) -> str:
        """The words before the cursor, without any secret."""
        text, path = self.rescue.text, self.rescue.path
        if holds_secrets(Path(path) if path else None, text):
            return HIDDEN
        start = max(self.rescue.cursor - EXCERPT, 0)
        first = max(start - LIST_REACH, 0)
        near = redactor.redact(text[first : start + EXCERPT + REACH] + "\n").text
        for left, right in list(codes.spans(near)):
            near = near[:left] + MASK * (right - left) + near[right:]
        words = re.sub(f"{MASK}+", HIDDEN, near[start - first :][:EXCERPT]).split()
        return ("…" if start else "") + " ".join(words)


class FoundOrphans(NamedTuple):
    """The rescue files that could be read, newest first, and what is wrong with the others."""

    orphans: list[Orphan]
    problems: list[str]


def find_orphans(files: Iterable[Path] | None = None) -> FoundOrphans:
    """Read some rescue files, or else those of every editor that has gone."""
    orphans, problems = [], []
    for file in claims.abandoned() if files is None else files:
        try:
            orphans.append(Orphan(file, read_rescue(file), file.stat().st_mtime))
        except (ForewordError, OSError) as error:
            problems.append(describe(error))
    return FoundOrphans(sorted(orphans, key=lambda each: (-each.written, each.file)), problems)
