"""What must hold of some settings together, or on this computer, for the screen to use them."""

from pathlib import Path

from core.languages.installed import model_folder
from core.user.settings import Settings
from models.errors import ForewordError, describe
from models.folder import ModelFolder
from tui.screen.editor_actions import editor_keymap
from tui.screen.spare_switches import SpareSwitches
from tui.screen.switching import switch_keys
from tui.screen.talk_actions import talk_keymap


def check_keys(settings: Settings) -> None:
    """Raise an error if the keys or the switches could not work."""
    editor_keymap(settings)
    talk_keymap(settings)
    switch_keys(settings)
    SpareSwitches(settings)


def check_usable(settings: Settings) -> None:
    """The same, and if the language or the model is not on this computer."""
    check_keys(settings)
    if settings.model:
        try:
            ModelFolder(Path(settings.model).expanduser())
        except (OSError, RuntimeError) as error:  # the last is for the home of an unknown user
            raise ForewordError(describe(error)) from error
    elif settings.language != "auto":
        model_folder(settings.language)
