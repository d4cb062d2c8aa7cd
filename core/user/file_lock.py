"""A lock between processes, which the system lets go of when its holder dies."""

import os
import time
from functools import partial
from pathlib import Path
from typing import Self

from core.user.system import try_lock, unlock

POLL_SECONDS = 0.05


class FileLock:
    """Holds the lock on a file, which is created if need be, from now until `release`.

    Raises BlockingIOError if another holds it for longer than `wait_seconds`, even in this
    process, and some other OSError if it cannot be taken at all.
    """

    def __init__(self, path: Path, wait_seconds: float = 0) -> None:
        self._file = open(path, "ab", opener=partial(os.open, mode=0o600))  # noqa: SIM115
        deadline = time.monotonic() + wait_seconds
        try:
            while not try_lock(self._file):
                if time.monotonic() >= deadline:
                    raise BlockingIOError(None, "Another program has locked it", str(path))
                time.sleep(POLL_SECONDS)
        except BaseException:
            self._file.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.release()

    def release(self) -> None:
        """Let go of the lock, if it is still held. The file stays."""
        if not self._file.closed:
            unlock(self._file)  # closing would do that too, but on Windows not at once
            self._file.close()
