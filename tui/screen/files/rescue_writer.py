"""Rewriting a rescue file in the background, as its text changes."""

import threading
from collections.abc import Callable
from pathlib import Path

from core.user.atomic import write_private
from tui.screen.files import claims
from tui.screen.files.recovery import Rescue

DELAY_SECONDS = 0.5  # from a key to the write that holds it
RETRY_SECONDS = 5.0


class RescueWriter:
    """Keeps one open document's rescue file up to date, and holds its claim."""

    def __init__(self, document: Path | None, tell: Callable[[str], None]) -> None:
        self._document = document
        self._tell = tell
        self._claim: claims.Claim | None = None
        self._wanted: Rescue | None = None
        self._written: Rescue | None = None
        self._timer: threading.Timer | None = None
        self._writing = threading.Lock()
        self._is_closed = False
        self.is_failing = False
        self.flush()

    @property
    def is_claimed(self) -> bool:
        return self._claim is not None

    def keep(self, rescue: Rescue | None) -> None:
        """Have a text written soon. None means that nothing is unsaved."""
        self._wanted = rescue
        self._flush_in(DELAY_SECONDS)

    def flush(self) -> bool:
        """Write now, and say whether that worked."""
        with self._writing:
            self._cancel_timer()  # first, so that a later change starts a timer of its own
            if self._is_closed:
                return False
            was_failing = self.is_failing
            try:
                self._write(self._wanted)
                self.is_failing = False
                news = "Rescue copies are being kept again"
            except OSError as error:
                self.is_failing = True
                news = f"No rescue copy can be kept ({error.strerror}): save often"
                self._flush_in(RETRY_SECONDS)
            if self.is_failing != was_failing:
                self._tell(news)
            return not self.is_failing

    def close(self) -> bool:
        """Write for the last time and give up the claim. Says whether the write worked."""
        is_written = self.flush()
        with self._writing:
            self._cancel_timer()
            if self._claim and not self._is_closed:
                self._claim.release()
            self._is_closed = True
        return is_written

    def _flush_in(self, seconds: float) -> None:
        due = self._timer
        if due is None or due.interval > seconds:
            timer = threading.Timer(seconds, self.flush)
            timer.daemon = True
            self._timer = timer
            timer.start()

    def _cancel_timer(self) -> None:
        timer = self._timer
        self._timer = None
        if timer:
            timer.cancel()

    def _write(self, rescue: Rescue | None) -> None:
        self._claim = self._claim or claims.claim(self._document)
        if rescue is None:
            self._claim.rescue_file.unlink(missing_ok=True)
        elif rescue is not self._written:
            write_private(self._claim.rescue_file, rescue.to_bytes(), self._claim.draft_file)
        self._written = rescue
