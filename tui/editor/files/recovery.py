"""Rescue files: a private copy of unsaved text, rewritten in the background as it changes."""

import json
import threading
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path

from core.atomic import write_atomically
from models.errors import ForewordError
from tui.editor.files import claims

FORMAT_VERSION = 1
DELAY_SECONDS = 0.5  # from a key to the write that holds it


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


class Rescuer:
    """Keeps one open document's rescue file up to date, and holds its claim."""

    def __init__(self, document: Path | None, on_failure: Callable[[str], None]) -> None:
        self._document = document
        self._on_failure = on_failure
        self._claim: claims.Claim | None = None
        self._wanted: Rescue | None = None
        self._written: Rescue | None = None
        self._timer: threading.Timer | None = None
        self._writing = threading.Lock()
        self._failing = self._closed = False
        self.flush()

    @property
    def is_claimed(self) -> bool:
        return self._claim is not None

    def keep(self, rescue: Rescue | None) -> None:
        """Have this written soon; None means that nothing is unsaved."""
        self._wanted = rescue
        if self._timer is None:
            timer = self._timer = threading.Timer(DELAY_SECONDS, self.flush)
            timer.daemon = True
            timer.start()

    def flush(self) -> bool:
        """Write now, and say whether that worked."""
        with self._writing:
            self._timer = None  # first, so that a later change starts a timer of its own
            if self._closed:
                return False
            try:
                self._write(self._wanted)
                self._failing = False
            except OSError as error:
                if not self._failing:
                    self._on_failure(f"No rescue copy can be kept ({error.strerror}): save often")
                self._failing = True
            return not self._failing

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
            write_atomically(self._claim.rescue_file, rescue.to_bytes(), private=True)
        self._written = rescue
