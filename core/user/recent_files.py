"""The files that were last edited, and where the cursor was in each. Only the user may read it."""

import json
import os
from contextlib import suppress
from pathlib import Path

from core.user import places
from core.user.atomic import write_private
from core.user.file_lock import FileLock

FORMAT_VERSION = 1
MOST = 50
LOCK_SECONDS = 0.2


def recent_files() -> dict[Path, int]:
    """Each file with its cursor, the latest first. A list that cannot be read is empty."""
    try:
        stored = json.loads(places.recent_file().read_bytes())["files"]
        return {Path(each["path"]): int(each["cursor"]) for each in stored}
    except (OSError, ValueError, TypeError, KeyError, OverflowError, RecursionError):
        return {}


def cursor_in(path: Path) -> int:
    """Where the cursor was when a file was last left."""
    return recent_files().get(_real(path), 0)


def note_file(path: Path, cursor: int) -> None:
    """Put a file at the head of the list. It is only a convenience, so it never fails."""
    with suppress(OSError):
        places.make_private_folder(places.data_folder())
        with FileLock(places.recent_file().with_suffix(".lock"), LOCK_SECONDS):
            others = [each for each in recent_files().items() if each[0] != _real(path)]
            latest = [(_real(path), cursor), *others][:MOST]
            files = [{"path": str(file), "cursor": offset} for file, offset in latest]
            stored = json.dumps({"format": FORMAT_VERSION, "files": files})
            write_private(places.recent_file(), stored.encode())


def clear_recent_files() -> None:
    """Forget them all."""
    places.recent_file().unlink(missing_ok=True)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))
