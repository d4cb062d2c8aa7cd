"""Talk mode's lists: the phrase bank, the history, and its help."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice

from core.talk.bank import Groups
from models.errors import ForewordError
from tui.screen.dialog import Choice, Dialog
from tui.screen.keymap import Keymap
from tui.screen.menus import choice_keys
from tui.screen.talk_actions import REPLIES

Ask = Callable[[Dialog], None]
OnText = Callable[[str], object]
LISTED_MESSAGES = 200  # older ones are found by typing


class HistoryDialog(Dialog):
    """A list or a question that shows earlier messages."""


def _choices(labels: Iterable[str], run: OnText) -> list[Choice]:
    keyed = zip(labels, choice_keys(1), strict=False)
    return [Choice(key, label, partial(run, label)) for label, key in keyed]


def bank(groups: Groups, ask: Ask, use: OnText) -> Dialog:
    """Ask for a group of the phrase bank, and then for one of its phrases."""
    if not groups:
        raise ForewordError("The phrase bank is empty: `foreword phrases` says where it is")

    def open_group(name: str) -> None:
        ask(Dialog(name, choices=_choices(groups[name], use), is_list=True))

    return Dialog("Phrases", choices=_choices(groups, open_group))


def history(texts: Iterable[str], ask: Ask, *, say: OnText, edit: OnText, delete: OnText) -> Dialog:
    """Ask for an earlier message, and then what to do with it."""

    def open_message(text: str) -> None:
        choices = [
            Choice("s", "Say it again", partial(say, text)),
            Choice("e", "Edit", partial(edit, text)),
            Choice("d", "Delete", partial(delete, text)),
        ]
        ask(HistoryDialog("Message", [text], choices))

    latest = list(islice(dict.fromkeys(texts), LISTED_MESSAGES))
    if not latest:
        raise ForewordError("Nothing has been said yet")
    return HistoryDialog("History", choices=_choices(latest, open_message), is_list=True)


def help_page(keymap: Keymap) -> Dialog:
    """Talk mode's keys, as the user has set them."""
    keys = keymap.labels
    rows = (
        (keys("say"), "Speak the message"),
        (f"{keys('accept')}, {keys('pick_1')} to {keys('pick_5')}", "Take a word"),
        (
            f"{keys('sentence_1')} to {keys('sentence_3')}",
            "Take a sentence: type its start, its initials or any word",
        ),
        ("Up, Down", "Bring back an earlier message, to say again or change"),
        *((keys(name), f"Say “{action.label}” at once") for name, action in REPLIES.items()),
        (keymap.reach("stop"), "Stop speaking, and drop the messages that wait"),
        (keymap.reach("large"), "Show the last message in large letters"),
        (keys("menu"), "The menu, with the phrase bank and the history"),
    )
    return Dialog("How it works", [f"{key:<16}{meaning}" for key, meaning in rows])
