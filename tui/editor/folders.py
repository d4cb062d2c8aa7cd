"""What is in folders. They are read on other threads, so that no key waits for a disk."""

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from core.user.recent_files import recent_files


class Listed(NamedTuple):
    """A file, or a folder, whose name then ends with a slash."""

    folded: str
    name: str


class Listing(NamedTuple):
    """A folder's files in order and then its folders, or why they are not known."""

    entries: list[Listed]
    problem: str = ""


class Folders:
    """Remembers each folder that it has read. `on_read` is called, from any thread, after each."""

    def __init__(self, on_read: Callable[[], object]) -> None:
        self._on_read = on_read
        self._listings: dict[str, Listing] = {}
        self.recent: list[Path] = []  # those of the recent files that are still there

    def listing(self, folder: str) -> Listing:
        """What a folder holds. The first time, that is nothing yet."""
        if folder not in self._listings:
            self._listings[folder] = Listing([])
            threading.Thread(target=self._read, args=[folder], daemon=True).start()
        return self._listings[folder]

    def find_recent(self) -> None:
        """List the recent files at once, and then drop any that have gone."""

        def keep_existing() -> None:
            self.recent = [path for path in self.recent if os.path.isfile(path)]  # noqa: PTH113
            self._on_read()

        self.recent = list(recent_files())
        threading.Thread(target=keep_existing, daemon=True).start()

    def _read(self, folder: str) -> None:
        try:
            with os.scandir(os.path.expanduser(folder or ".")) as found:  # noqa: PTH111
                names = list(map(_name_of, found))
        except (OSError, ValueError) as error:
            reason = error.strerror if isinstance(error, OSError) else error
            self._listings[folder] = Listing([], f"This folder cannot be read: {reason}")
        else:
            entries = sorted(Listed(name.casefold(), name) for name in names)
            entries.sort(key=lambda each: each.name.endswith("/"))
            self._listings[folder] = Listing(entries)
        self._on_read()


def _name_of(entry: os.DirEntry[str]) -> str:
    with suppress(OSError):  # a link that leads nowhere we may go
        if entry.is_dir():
            return f"{entry.name}/"
    return entry.name
