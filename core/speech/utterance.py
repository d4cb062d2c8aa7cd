"""Something to be said, and how far it has got."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum, StrEnum

from models.language import Language


class Urgency(IntEnum):
    """An utterance's place in the queue. The lowest is said first."""

    CALL = 0  # for help: the only one that interrupts
    INTERRUPTED = 1  # cut off by a call, and to be said again from its start
    REPLY = 2
    MESSAGE = 3


class Delivery(StrEnum):
    """What has become of an utterance. The history stores these values."""

    WAITING = "waiting"
    SPEAKING = "speaking"
    SPOKEN = "spoken"
    FAILED = "failed"
    STOPPED = "stopped"

    @property
    def is_final(self) -> bool:
        return self not in (Delivery.WAITING, Delivery.SPEAKING)


@dataclass(eq=False)
class Utterance:
    """A text for the queue, which calls `on_change`, from any thread, at each new `delivery`."""

    text: str
    language: Language
    urgency: Urgency = Urgency.MESSAGE
    on_change: Callable[["Utterance"], object] = lambda _: None
    delivery: Delivery = Delivery.WAITING
    problem: str = ""  # why it failed, or why the first voice did not say it
