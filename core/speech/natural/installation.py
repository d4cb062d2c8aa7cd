"""The natural voices' place among the user's files: putting one there, and taking it away."""

import shutil
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from core.user import places
from core.user.file_lock import FileLock
from models.errors import ForewordError
from models.voices import VoiceModel, offered_voices

LOCK_SECONDS = 2
HOW_TO_GET_PIPER = 'run `uv tool install --python 3.14 ".[voice]"` in Foreword\'s folder'


def require_piper() -> None:
    """Raise an error that says what to do, if Piper is not installed."""
    if not find_spec("piper"):
        raise ForewordError(f"a natural voice needs Piper: {HOW_TO_GET_PIPER}")


def model_file(name: str) -> Path:
    """An installed voice's model."""
    return places.voices_folder() / name / f"{name}.onnx"


def installed_voices() -> list[VoiceModel]:
    """The voices that are here."""
    return [each for each in offered_voices().values() if model_file(each.name).exists()]


def install(voice: VoiceModel, on_share: Callable[[float], object]) -> None:
    """Download a voice, going on from any earlier try. `on_share` is told how much has come."""
    require_piper()
    from models.hub.download import fetch  # slow to import

    folder, release = model_file(voice.name).parent, voice.release
    with _lock():
        if model_file(voice.name).exists():
            return
        model, settings = release.files
        fetch(release, settings, _unfinished(folder), lambda _: None)
        fetch(release, model, _unfinished(folder), lambda size: on_share(size / model.size))
        shutil.rmtree(folder, ignore_errors=True)
        _unfinished(folder).rename(folder)


def remove(voice: VoiceModel) -> bool:
    """Delete a voice and any unfinished download of it, and say whether there was either."""
    folder = model_file(voice.name).parent
    with _lock():
        found = [each for each in (folder, _unfinished(folder)) if each.exists()]
        for each in found:
            shutil.rmtree(each)
    return bool(found)


def _unfinished(folder: Path) -> Path:
    return folder.with_name(f"{folder.name}.download")


def _lock() -> FileLock:
    places.make_private_folder(places.voices_folder())
    try:
        return FileLock(places.data_folder() / "voices.lock", LOCK_SECONDS)
    except BlockingIOError as error:
        raise ForewordError("another Foreword is installing a voice") from error
