"""The one thread that writes to the stores, so that no key waits for the disk or for a lock."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from models.errors import ForewordError, describe


class PendingSave(NamedTuple):
    """A document as it was saved, while the store has yet to learn from it."""

    text: str
    origins: bytes


class WriteQueue:
    """Runs jobs one at a time, in the order in which they were added."""

    def __init__(self, report: Callable[[str], object]) -> None:
        self._report = report
        self._thread = ThreadPoolExecutor(1)
        self._pending_saves: dict[str, PendingSave] = {}  # by the file's real path

    def add(self, job: Callable[[], object]) -> None:
        """Queue a job. If it fails, that is reported, and the queue goes on."""
        self._thread.submit(self._run, job)

    def add_save(self, path: Path, saved: PendingSave, job: Callable[[], object]) -> None:
        """Queue the job that learns from a save. Until it has run, `pending_save` has the save."""
        key = os.path.realpath(path)

        def forget() -> None:
            if self._pending_saves.get(key) is saved:
                del self._pending_saves[key]

        self._pending_saves[key] = saved
        self.add(job)
        self.add(forget)

    def pending_save(self, path: Path) -> PendingSave | None:
        """A file's last save, if the store has yet to learn from it."""
        return self._pending_saves.get(os.path.realpath(path))

    def wait(self) -> None:
        """Return once every job has run."""
        self._thread.submit(lambda: None).result()

    def _run(self, job: Callable[[], object]) -> None:
        try:
            job()
        except (ForewordError, OSError) as error:
            self._report(describe(error))
        except Exception as error:  # nobody waits for the job, so nobody else would see this
            self._report(f"Your words could not be stored: {error!r}")
