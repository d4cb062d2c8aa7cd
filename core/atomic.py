"""Replacing a file so that a failure at any moment leaves the old one whole."""

import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path


def write_atomically(path: Path, data: bytes, *, private: bool = False) -> None:
    """Write through symbolic links, and keep the old file's mode, owner and attributes."""
    path = Path(os.path.realpath(path))
    old = path.stat() if path.exists() else None
    temporary = path.with_name(f".foreword-{secrets.token_hex(6)}.tmp")
    mode = 0o600 if private or old else 0o666
    try:
        with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            if old and not private:
                with suppress(PermissionError):  # only root may give a file away
                    os.chown(temporary, -1, old.st_gid)
                    os.chown(temporary, old.st_uid, -1)
                shutil.copystat(path, temporary)
                os.utime(temporary)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    finally:
        with suppress(OSError):
            temporary.unlink()
