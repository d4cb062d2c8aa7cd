"""Rescue files: a private copy of unsaved text, rewritten in the background as it changes."""

import json
import re
import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass
from pathlib import Path

from core.secrets.codes import Codes
from core.secrets.files import holds_secrets
from core.secrets.redaction import HIDDEN, REACH, Redactor
from core.user.atomic import write_private
from models.errors import ForewordError, describe
from models.text.tokens import MASK
from tui.screen.files import claims

FORMAT_VERSION = 1
DELAY_SECONDS = 0.5  # from a key to the write that holds it
RETRY_SECONDS = 5.0
EXCERPT = 60  # characters
LIST_REACH = (
    10_000  # characters before an excerpt, in which the heading of a list of secrets is seen
)


@dataclass(frozen=True)
class Rescue:
    """On disk: one line of JSON with every field but the text, then the text in UTF-8."""

    text: str
    cursor: int
    path: str | None
    encoding: str
    has_bom: bool
    digest: str  # of the file that the text was based on

    def to_bytes(self) -> bytes:
        header = {"format": FORMAT_VERSION, **asdict(self)}
        text = header.pop("text")
        return f"{json.dumps(header)}\n{text}".encode(errors="surrogatepass")


def read_rescue(file: Path) -> Rescue:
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


def find_orphans(files: Iterable[Path] | None = None) -> tuple[list[Orphan], list[str]]:
    """These or all, newest first, and what is wrong with any that cannot be read."""
    orphans, problems = [], []
    for file in claims.abandoned() if files is None else files:
        try:
            orphans.append(Orphan(file, read_rescue(file), file.stat().st_mtime))
        except (ForewordError, OSError) as error:
            problems.append(describe(error))
    return sorted(orphans, key=lambda each: (-each.written, each.file)), problems


class Rescuer:
    """Keeps one open document's rescue file up to date, and holds its claim."""

    def __init__(self, document: Path | None, tell: Callable[[str], None]) -> None:
        self._document = document
        self._tell = tell
        self._claim: claims.Claim | None = None
        self._wanted: Rescue | None = None
        self._written: Rescue | None = None
        self._timer: threading.Timer | None = None
        self._writing = threading.Lock()
        self.is_failing = self._closed = False
        self.flush()

    @property
    def is_claimed(self) -> bool:
        return self._claim is not None

    def keep(self, rescue: Rescue | None) -> None:
        """Have this written soon; None means that nothing is unsaved."""
        self._wanted = rescue
        self._flush_in(DELAY_SECONDS)

    def _flush_in(self, seconds: float) -> None:
        if self._timer is None or self._timer.interval > seconds:
            timer = self._timer = threading.Timer(seconds, self.flush)
            timer.daemon = True
            timer.start()

    def flush(self) -> bool:
        """Write now, and say whether that worked."""
        with self._writing:
            self._timer = None  # first, so that a later change starts a timer of its own
            if self._closed:
                return False
            was_failing = self.is_failing
            try:
                self._write(self._wanted)
                self.is_failing, news = False, "Rescue copies are being kept again"
            except OSError as error:
                self.is_failing = True
                news = f"No rescue copy can be kept ({error.strerror}): save often"
                self._flush_in(RETRY_SECONDS)
            if self.is_failing != was_failing:
                self._tell(news)
            return not self.is_failing

    def close(self) -> bool:
        written = self.flush()
        with self._writing:
            if self._claim and not self._closed:
                self._claim.release()
            self._closed = True
        return written

    def _write(self, rescue: Rescue | None) -> None:
        self._claim = self._claim or claims.claim(self._document)
        if rescue is None:
            self._claim.rescue_file.unlink(missing_ok=True)
        elif rescue is not self._written:
            write_private(self._claim.rescue_file, rescue.to_bytes(), self._claim.draft_file)
        self._written = rescue
