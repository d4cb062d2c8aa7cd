"""The large model's place among the user's files: putting it there, and taking it away."""

import shutil
import sys
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from core.large_model import machine
from core.user import places
from core.user.file_lock import FileLock
from core.user.state import remember
from models.errors import ForewordError, describe
from models.folder import MANIFEST, ModelFolder
from models.hub.files import Release
from models.language import ENGLISH
from models.large_model.sizes import Size, languages_of, size_of

LOCK_SECONDS = 2  # for an install that was just stopped to end
NEWEST_PYTHON = (3, 14)  # with a build of ONNX Runtime; pyproject.toml has the same bound


def has_libraries() -> bool:
    """Whether the libraries that run the large model are installed."""
    return all(map(find_spec, ("onnxruntime", "tokenizers", "onnx")))


def require_libraries() -> None:
    """Raise an error that says why, if the large model cannot run here."""
    if has_libraries():
        return
    if sys.version_info[:2] > NEWEST_PYTHON:
        running = ".".join(map(str, sys.version_info[:2]))
        newest = ".".join(map(str, NEWEST_PYTHON))
        raise ForewordError(
            f"neural mode needs Python {newest} or older, as ONNX Runtime has no build for"
            f" {running}: run `uv tool install --python {newest} .` in Foreword's folder"
        )
    raise ForewordError("neural mode needs ONNX Runtime, which has no build for this system")


def is_installed() -> bool:
    """Whether a large model is in its place."""
    return (places.neural_folder() / MANIFEST).exists()


def downloaded_bytes(release: Release) -> int:
    """How much of a release an earlier try has left to go on from."""
    files = (release.folder_in(_downloads()) / file.name for file in release.files)
    return sum(file.stat().st_size for file in files if file.exists())


def check_room(size: Size) -> None:
    """Raise an error that says why, if a size would not fit on this computer."""
    if lack := machine.lack(size, downloaded_bytes(size.release)):
        raise ForewordError(f"that model will not fit: {lack}")


def languages() -> frozenset[str]:
    """The codes of the languages in which the installed model is used."""
    try:
        return languages_of(ModelFolder(places.neural_folder()).facts("neural")["source"])
    except ForewordError:  # which is reported when the model is loaded
        return frozenset([ENGLISH])


def has_unfinished_download() -> bool:
    """Whether an earlier try has left some of a download."""
    return _downloads().exists()


def install(source: str, model: Path, on_bytes: Callable[[int, int], object]) -> None:
    """Install a model from a folder, or from the hub by its size or its name there.

    `model` has the words to be predicted.
    `on_bytes` is told how many bytes have come, and of how many.
    """
    require_libraries()
    from models.large_model import hub
    from models.large_model.prepare import prepare

    with _lock():
        _remove_leftovers()
        folder = Path(source)
        if not folder.is_dir():
            if size := size_of(source):
                check_room(size)
                source = size.release.name
            folder = hub.download(hub.find_release(source), _downloads(), on_bytes)
        prepare(folder, source, places.neural_folder(), model)
        discard_download()
    remember(neural=True, neural_offered=True)


def remove() -> bool:
    """Delete the model and any download, and say whether there was a model."""
    with _lock():
        folder = places.neural_folder()
        existed = folder.exists()
        if existed:
            folder.rename(folder.with_name(f".{folder.name}-removed"))  # unusable at once
            remember(neural_offered=True)
        _remove_leftovers()
        discard_download()
    return existed


def discard_download() -> None:
    """Delete whatever has been downloaded and not installed."""
    shutil.rmtree(_downloads(), ignore_errors=True)


def _downloads() -> Path:
    return places.data_folder() / "download"


def _remove_leftovers() -> None:
    """Delete what an install that was killed left behind."""
    folder = places.neural_folder()
    for leftover in folder.parent.glob(f".{folder.name}-*"):
        shutil.rmtree(leftover)


def _lock() -> FileLock:
    places.make_private_folder(places.data_folder())
    try:
        return FileLock(places.data_folder() / "neural.lock", LOCK_SECONDS)
    except OSError as error:
        is_busy = isinstance(error, BlockingIOError)
        cause = "another Foreword is installing one" if is_busy else describe(error)
        raise ForewordError(f"the neural model cannot be changed: {cause}") from error
