"""What the editor remembers from one start to the next."""

import json
from dataclasses import asdict, dataclass, fields

from core.user import places
from core.user.atomic import write_private

FORMAT_VERSION = 1


@dataclass
class Remembered:
    """The choices that are remembered."""

    safe_mode: bool = True
    neural: bool = True  # once a neural model is installed
    neural_offered: bool = False  # and the offer was answered
    language: str = ""  # the code of the one that was last saved
    talk_language: str = ""  # and of the one that was last chosen in talk mode
    languages_declined: str = ""  # the codes, between spaces, of those not to be offered again


def load_state() -> Remembered:
    """What was remembered. Whatever cannot be read takes its default, which is the safe one."""
    try:
        stored = dict(json.loads(places.state_file().read_bytes()))
    except (OSError, ValueError, TypeError, RecursionError):
        return Remembered()
    names = [each.name for each in fields(Remembered) if type(stored.get(each.name)) is each.type]
    return Remembered(**{name: stored[name] for name in names})


def remember(**choices: bool | str) -> None:
    """Store some choices, leaving the others as any other open editor has set them."""
    places.make_private_folder(places.data_folder())
    stored = {"format": FORMAT_VERSION, **asdict(load_state()), **choices}
    write_private(places.state_file(), json.dumps(stored).encode())
