"""Which editors have which files open. The system drops a claim when its process dies."""

import hashlib
import os
import secrets
from contextlib import suppress
from functools import partial
from pathlib import Path

import portalocker

from core.user import places

MESSAGE = Path("message")  # stands for the one that is being written in talk mode


def recovery_folder() -> Path:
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
        self._lock = portalocker.Lock(
            self._lock_file, fail_when_locked=True, opener=partial(os.open, mode=0o600)
        )
        try:
            self._lock.acquire()
        except portalocker.LockException as error:
            kind = BlockingIOError if isinstance(error, portalocker.AlreadyLocked) else OSError
            raise kind(None, error.strerror) from error

    def release(self) -> None:
        with suppress(OSError):
            self.draft_file.unlink()  # left by a crash: it may be cut short, and may hold a secret
        self._lock.release()
        with suppress(OSError):
            self._lock_file.unlink()


def claim(document: Path | None) -> Claim:
    places.make_private_folder(recovery_folder())
    return Claim(f"{_key(document)}-{secrets.token_hex(6)}")


def survey(document: Path | None) -> tuple[int, list[Path]]:
    """How many editors have a document open, and the rescue files of dead ones."""
    return _survey(f"{_key(document)}-*")


def abandoned() -> list[Path]:
    """The rescue files of every dead editor."""
    return [file for file in _survey("[!.]*")[1] if not file.name.startswith(_key(MESSAGE))]


def abandoned_drafts() -> list[Path]:
    """The half-written messages of every talk mode that has ended."""
    return survey(MESSAGE)[1]


def _survey(pattern: str) -> tuple[int, list[Path]]:
    live, orphans = 0, []
    for name in {file.stem for file in recovery_folder().glob(pattern)}:
        try:
            Claim(name).release()
        except BlockingIOError:
            live += 1
            continue
        except OSError:  # another user's lock, as after `sudo`, which tells us nothing
            pass
        if os.path.exists(file := recovery_folder() / f"{name}.rescue"):  # noqa: PTH110
            orphans.append(file)
    return live, orphans
