"""Talk mode's lists: the history, and its help."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import islice

from core.translation import tr
from models.errors import ForewordError
from tui.screen.dialog import Choice, Dialog
from tui.screen.keymap import Keymap
from tui.screen.menus import numbered_choices

Ask = Callable[[Dialog], None]
OnText = Callable[[str], object]
SPOKEN = ("yes", "no", "wait")
LISTED_MESSAGES = 200  # older ones are found by typing


class HistoryDialog(Dialog):
    """A list or a question that shows earlier messages."""


def history(texts: Iterable[str], ask: Ask, *, say: OnText, edit: OnText, delete: OnText) -> Dialog:
    """Ask for an earlier message, and then what to do with it."""

    def open_message(text: str) -> None:
        choices = [
            Choice("s", tr("Say it again"), partial(say, text)),
            Choice("e", tr("Edit"), partial(edit, text)),
            Choice("d", tr("Delete"), partial(delete, text)),
        ]
        ask(HistoryDialog(tr("Message"), [text], choices))

    latest = list(islice(dict.fromkeys(texts), LISTED_MESSAGES))
    if not latest:
        raise ForewordError(tr("Nothing has been said yet"))
    return HistoryDialog(
        tr("History"), choices=numbered_choices(latest, open_message), is_list=True
    )


def help_page(keymap: Keymap, replies: Mapping[str, str]) -> Dialog:
    """Talk mode's keys, as the user has set them."""
    keys = keymap.labels
    rows = (
        (keys("say"), tr("Speak the message")),
        (f"{keys('accept')}, {keys('pick_1')}–{keys('pick_5')}", tr("Take a word")),
        (
            f"{keys('sentence_1')}–{keys('sentence_3')}",
            tr("Take a sentence: type its start, its initials or some of its words"),
        ),
        ("↑ ↓", tr("Bring back an earlier message, to say again or change")),
        *((keys(name), tr("Say “{text}” at once", text=replies[name])) for name in SPOKEN),
        (keys("call"), tr("Call for help, with an alarm, until Esc is pressed")),
        (keymap.reach("urgent"), tr("Say an urgent phrase")),
        (keymap.reach("stop"), tr("Stop speaking, and drop the messages that wait")),
        (keymap.reach("large"), tr("Show the last message in large letters")),
        (keys("menu"), tr("The menu, with the phrase bank and the history")),
    )
    return Dialog(tr("How it works"), [f"{key:<16}{meaning}" for key, meaning in rows])
