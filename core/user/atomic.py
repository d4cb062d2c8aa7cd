"""Writing a file so that a whole copy of it is on disk at every moment."""

import hashlib
import os
import secrets
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from core.user.system import make_twin
from models.errors import ForewordError


def write_private(path: Path, data: bytes, draft: Path | None = None) -> None:
    """Replace one of Foreword's own files, which only the user may read.

    Name the `draft` that is written first, to be able to find it after a crash.
    """
    path = Path(os.path.realpath(path))
    with _staged(draft or _beside(path), data, 0o600) as staged:
        _rename(staged, path)


def write_document(
    path: Path,
    data: bytes,
    keep_copy: Callable[[], bool] = lambda: False,
    *,
    needs_copy: bool = True,
) -> None:
    """Write a user's file, and keep its owner, links and permissions (as Vim's `backupcopy=auto`).

    A new file is renamed over the old if it can be made its twin. Otherwise the old is written in
    place, once the text is safe elsewhere: by `keep_copy`, which says if that worked, or else at
    `spare_copy_of(path)`. If neither can be had and it `needs_copy`, nothing is written.
    """
    path = Path(os.path.realpath(path))
    spare = spare_copy_of(path)
    if not path.exists():
        with _staged(_beside(path), data, 0o666) as staged:
            _rename(staged, path)
        return
    with ExitStack() as stack:
        try:
            staged = stack.enter_context(_staged(_beside(path), data, 0o600))
        except OSError as error:
            if not keep_copy() and needs_copy:
                raise ForewordError(f"No copy can be kept meanwhile ({error.strerror})") from error
        else:
            with suppress(OSError):  # a sticky folder, or a file that is a mount point
                if make_twin(path, staged):
                    _rename(staged, path)
                    return
            if not keep_copy():
                with suppress(OSError):
                    staged.replace(spare)
                    stack.callback(spare.unlink, missing_ok=True)
            _sync_folder(path)
        _overwrite(path, data)


def spare_copy_of(path: Path) -> Path:
    """Where a save that was killed leaves the whole text, if there was no rescue copy."""
    path = Path(os.path.realpath(path))
    digest = hashlib.sha256(os.fsencode(path.name)).hexdigest()[:12]
    return path.with_name(f".foreword-{digest}.saved")


def remove_leftovers(folder: Path) -> None:
    """Delete the staged files that a killed write has left in a folder.

    Each was either still incomplete, with its target untouched, or had a rescue copy.
    """
    with suppress(OSError):
        for file in folder.glob(".foreword-????????????.tmp"):
            with suppress(OSError):
                file.unlink()


def _beside(path: Path) -> Path:
    return path.with_name(f".foreword-{secrets.token_hex(6)}.tmp")


@contextmanager
def _staged(staged: Path, data: bytes, mode: int) -> Iterator[Path]:
    try:
        with open(staged, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        yield staged
    finally:
        with suppress(OSError):
            staged.unlink()


def _rename(staged: Path, path: Path) -> None:
    staged.replace(path)
    _sync_folder(path)


def _sync_folder(path: Path) -> None:
    with suppress(OSError), ExitStack() as stack:  # some file systems cannot
        folder = os.open(path.parent, os.O_RDONLY)
        stack.callback(os.close, folder)
        os.fsync(folder)


def _overwrite(path: Path, data: bytes) -> None:
    with path.open("r+b", buffering=0) as file:
        old = file.readall()

        def put(content: bytes) -> None:
            file.seek(0)
            rest = memoryview(content)
            while rest:
                rest = rest[file.write(rest) :]
            file.truncate()
            os.fsync(file.fileno())

        try:
            put(data)
        except OSError:
            with suppress(OSError):
                put(old)
            raise
