"""Which editors have which files open. The system drops a claim when its process dies."""

import hashlib
import os
import secrets
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from core.user import places
from core.user.file_lock import FileLock

MESSAGE = Path("message")  # stands for the one that is being written in talk mode


class Survey(NamedTuple):
    """What the recovery folder shows of the editors of some documents."""

    live_editors: int
    rescue_files: list[Path]  # of the dead ones


def recovery_folder() -> Path:
    """The folder of the rescue files, and of their editors' locks."""
    return places.data_folder() / "recovery"


def _key(document: Path | None) -> str:
    if document is None:
        return "untitled"
    if document is MESSAGE:
        return "message"
    return hashlib.sha256(os.fsencode(os.path.realpath(document))).hexdigest()[:24]


class Claim:
    """A lock on one name in the recovery folder. Raises BlockingIOError if an editor holds it."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.rescue_file = recovery_folder() / f"{name}.rescue"
        self.draft_file = recovery_folder() / f"{name}.draft"  # the next rescue, until it is whole
        self._lock_file = recovery_folder() / f"{name}.lock"
        self._lock = FileLock(self._lock_file)

    def release(self) -> None:
        """Give the name up. Its rescue file, if any, stays."""
        with suppress(OSError):
            self.draft_file.unlink()  # left by a crash: it may be cut short, and may hold a secret
        self._lock.release()
        with suppress(OSError):
            self._lock_file.unlink()


def claim(document: Path | None) -> Claim:
    """Claim a new name for one editor of a document; None is an untitled one."""
    places.make_private_folder(recovery_folder())
    return Claim(f"{_key(document)}-{secrets.token_hex(6)}")


def survey(document: Path | None) -> Survey:
    """How many editors have a document open, and the rescue files of dead ones."""
    return _survey(f"{_key(document)}-*")


def abandoned() -> list[Path]:
    """The rescue files of every dead editor."""
    files = _survey("[!.]*").rescue_files
    return [file for file in files if not file.name.startswith(_key(MESSAGE))]


def abandoned_drafts() -> list[Path]:
    """The half-written messages of every talk mode that has ended."""
    return survey(MESSAGE).rescue_files


def _survey(pattern: str) -> Survey:
    live = 0
    orphans = []
    for name in {file.stem for file in recovery_folder().glob(pattern)}:
        try:
            Claim(name).release()
        except BlockingIOError:
            live += 1
            continue
        except OSError:  # another user's lock, as after `sudo`, which tells us nothing
            pass
        file = recovery_folder() / f"{name}.rescue"
        if os.path.exists(file):  # noqa: PTH110 (`Path.exists` raises in another user's folder)
            orphans.append(file)
    return Survey(live, orphans)
