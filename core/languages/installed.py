"""The languages that the user has installed."""

from core.user import places
from models.errors import ForewordError
from models.folder import MANIFEST
from models.language import ENGLISH, catalogue, checked_code
from models.model import Model


def installed() -> list[str]:
    """The codes of the installed languages, English first."""
    manifests = places.language_folder("*").parent.glob(f"*/{MANIFEST}")
    others = {file.parent.name for file in manifests} & catalogue()["known"].keys() - {ENGLISH}
    return [ENGLISH, *sorted(others)]


def open_model(code: str) -> Model:
    """Open a language's model, or raise an error that says how to install it."""
    if checked_code(code) not in installed():
        raise ForewordError(
            f"that language is not installed: run `foreword language install {code}`"
        )
    return Model(None if code == ENGLISH else places.language_folder(code))
