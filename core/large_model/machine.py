"""Whether this computer has the room and the speed for each size of neural mode."""

import shutil
import timeit
from collections.abc import Sequence

import numpy as np

from core.translation import tr
from core.user import places
from models.large_model.sizes import MB, SIZES, Size

PROBE_SIDE = 4096  # of a matrix that is too large for most processors' caches
LONGEST_PASS_SECONDS = 0.03  # with which the lists keep up with two keys a second


def needs(size: Size, downloaded: int = 0) -> str:
    """What a size needs, in words. Some bytes may have been `downloaded`."""
    return tr(
        "{download} to fetch, {disk} on disk, {memory} of memory",
        download=amount(size.release.size - downloaded),
        disk=amount(size.disk),
        memory=amount(size.memory),
    )


def lack(size: Size, downloaded: int = 0) -> str:
    """What there is too little of for a size, or nothing."""
    import psutil  # no start needs it

    folder = next(each for each in places.neural_folder().absolute().parents if each.exists())
    wanted = {
        "disk": (size.release.size - downloaded + size.disk, shutil.disk_usage(folder).free),
        "memory": (size.memory, psutil.virtual_memory().available),
    }
    for name, (needed, free) in wanted.items():
        if free < needed:
            return f"it needs {amount(needed)} of {name}, and {amount(free)} is free"
    return ""


def recommended(names: Sequence[str] = tuple(SIZES)) -> str | None:
    """The largest of some sizes that fits and is quick here, or else the least that fits."""
    matrix = np.ones((PROBE_SIDE, PROBE_SIDE), np.float32)
    seconds = min(timeit.repeat(lambda: matrix @ matrix[0], number=1, repeat=3))
    most_bytes = matrix.nbytes * LONGEST_PASS_SECONDS / seconds
    fitting = [name for name in names if not lack(SIZES[name])]
    quick = [name for name in fitting if SIZES[name].pass_bytes <= most_bytes]
    return quick[-1] if quick else next(iter(fitting), None)


def amount(count: int) -> str:
    """A number of bytes, in megabytes or gigabytes."""
    return f"{count / MB:.0f} MB" if count < 1000 * MB else f"{count / MB / 1000:.1f} GB"
