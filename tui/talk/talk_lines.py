"""What talk mode paints: the history, the sentences on offer, and its status line and hints."""

import textwrap
import time
from collections.abc import Sequence

from rich.cells import cell_len

from core.speech.utterance import Delivery
from core.talk.history import Message
from core.talk.places import SENTENCES
from core.translation import tr
from tui.printable import printable
from tui.screen.controller import Controller
from tui.screen.styled_text import Line, StyledText, spread
from tui.screen.widgets import bars

HINTS = ("say", "yes", "no", "wait", "call", "menu", "quit")
TIME_WIDTH = 9
DELIVERY_WIDTH = 13
DELIVERIES = {  # each one's label and role
    Delivery.WAITING: ("waiting", "faint"),
    Delivery.SPEAKING: ("speaking", "key"),
    Delivery.SPOKEN: ("spoken", "faint"),
    Delivery.FAILED: ("NOT HEARD", "alert"),
    Delivery.STOPPED: ("stopped", "alert"),
}


def status_line(talk: Controller, width: int) -> Line:
    """The word "Talk" on the left, and the modes on the right."""
    marks = bars.speaking_mark(talk)
    if talk.document.rescuer.is_failing:
        marks += bars.no_rescue_mark()
    marks += bars.private_mark(talk)
    marks += bars.language_mark(talk, width)
    marks += bars.neural_mark(talk)
    marks += bars.safe_mark(talk)
    return spread([StyledText(f" {tr('Talk')}", "key")], marks, width)


def hint_line(talk: Controller, width: int) -> Line:
    """The keys that speak, and the ways out."""
    return bars.with_hints(bars.passing_hints(talk), talk, HINTS, width)


def sentence_lines(talk: Controller, sentences: Sequence[str], width: int) -> list[Line]:
    """Each sentence with its key. Blank lines stand for missing ones, so that nothing jumps."""
    lines: list[Line] = [[] for _ in range(SENTENCES)]
    for index, text in enumerate(sentences):
        lines[index] = bars.offer_row(talk, f"sentence_{index + 1}", text, width)
    return lines


def history_lines(history: Sequence[Message], width: int, height: int) -> list[Line]:
    """What has been said, with the latest at the foot, above a rule. `history` is newest first."""
    if height <= 0:
        return []
    lines: list[Line] = [[StyledText("─" * width, "faint")]]
    for age, message in enumerate(history[: height - 1]):
        lines = _message_lines(message, width, height, "text" if age else "key") + lines
    if not history:
        lines.insert(
            0, [StyledText(f"  {tr('Type a message. What you say is shown here.')}", "faint")]
        )
    return ([[]] * height + lines)[-height:]


def _message_lines(message: Message, width: int, height: int, role: str) -> list[Line]:
    room = max(width - TIME_WIDTH - DELIVERY_WIDTH - 1, 1)
    label, label_role = DELIVERIES[message.delivery]
    note = "" if message.is_kept or message.is_reply else f" ({tr('not kept')})"
    rows = textwrap.wrap(printable(message.text[: width * height]) + note, room)
    return [
        [
            StyledText(("" if y else f"  {_stamp(message.when)}").ljust(TIME_WIDTH), "faint"),
            StyledText(row + " " * (room + 1 - cell_len(row)), role),
            StyledText("" if y else tr(label), label_role),
        ]
        for y, row in enumerate(rows)
    ]


def _stamp(when: float) -> str:
    """The time of day for today, and otherwise the date."""
    then = time.localtime(when)
    is_today = then[:3] == time.localtime()[:3]
    return time.strftime("%H:%M" if is_today else "%d %b", then)
