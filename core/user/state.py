"""Toggles that the editor remembers from one start to the next."""

import json
from dataclasses import asdict, dataclass, fields

from core.user import places
from core.user.atomic import write_private

FORMAT_VERSION = 1


@dataclass
class Toggles:
    """The toggles that are remembered."""

    safe_mode: bool = True
    neural: bool = True  # once a neural model is installed
    neural_offered: bool = False  # and the offer was answered


def load_state() -> Toggles:
    """What was remembered. Whatever cannot be read takes its default, which is the safe one."""
    try:
        stored = dict(json.loads(places.state_file().read_bytes()))
    except (OSError, ValueError, TypeError, RecursionError):
        return Toggles()
    names = [field.name for field in fields(Toggles)]
    return Toggles(**{name: stored[name] for name in names if isinstance(stored.get(name), bool)})


def remember(**toggles: bool) -> None:
    """Store some toggles, leaving the others as any other open editor has set them."""
    places.make_private_folder(places.data_folder())
    stored = {"format": FORMAT_VERSION, **asdict(load_state()), **toggles}
    write_private(places.state_file(), json.dumps(stored).encode())
