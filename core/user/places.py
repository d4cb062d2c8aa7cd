"""Where Foreword's files live. `FOREWORD_HOME` moves them all."""

import os
from pathlib import Path

import platformdirs

from models.errors import ForewordError
from models.language import ENGLISH


def _folder(usual: Path) -> Path:
    home = os.environ.get("FOREWORD_HOME")
    try:
        return Path(home).expanduser() if home else usual
    except RuntimeError as error:
        raise ForewordError(f"FOREWORD_HOME is {home}, and no such user's home is known") from error


def data_folder() -> Path:
    """The folder of all that Foreword learns, installs and rescues."""
    return _folder(platformdirs.user_data_path("foreword", appauthor=False))


def settings_file() -> Path:
    """The user's settings."""
    return _folder(platformdirs.user_config_path("foreword", appauthor=False)) / "settings.toml"


def phrases_file(language: str = ENGLISH) -> Path:
    """The user's phrase bank for a language."""
    return settings_file().with_name(
        "phrases.txt" if language == ENGLISH else f"phrases-{language}.txt"
    )


def state_file() -> Path:
    """The toggles that are remembered between starts."""
    return data_folder() / "state.json"


def recent_file() -> Path:
    """The list of the files that were last edited."""
    return data_folder() / "recent.json"


def words_file(language: str = ENGLISH) -> Path:
    """The store of learnt words for a language."""
    return data_folder() / ("words.sqlite" if language == ENGLISH else f"words-{language}.sqlite")


def language_folder(language: str) -> Path:
    """The model of an installed language."""
    return data_folder() / "languages" / language


def neural_folder() -> Path:
    """The installed large model."""
    return data_folder() / "neural"


def voices_folder() -> Path:
    """The installed natural voices, each in a folder of its own."""
    return data_folder() / "voices"


def scan_figures_file() -> Path:
    """How a switch user's presses were timed."""
    return data_folder() / "scan.json"


def speech_folder() -> Path:
    """Where speech programs are run, so that what they leave behind can be deleted."""
    return data_folder() / "speech"


def make_private_folder(folder: Path) -> None:
    """Create the data folder and a folder within it, for the user alone to read."""
    data_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    folder.mkdir(mode=0o700, exist_ok=True)
