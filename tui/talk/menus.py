"""Talk mode's lists: the phrase bank, the history, and its help."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain, islice, repeat
from string import ascii_lowercase, digits

from core.talk.bank import Groups
from models.errors import ForewordError
from tui.screen.dialog import Choice, Dialog
from tui.screen.keymap import Keymap

Ask = Callable[[Dialog], None]
OnText = Callable[[str], object]
LISTED_MESSAGES = 200  # older ones are found by typing


class HistoryDialog(Dialog):
    """A list or a question that shows earlier messages."""


def _choices(labels: Iterable[str], run: OnText) -> list[Choice]:
    keys = chain(digits[1:], ascii_lowercase, repeat(""))
    return [
        Choice(key, label, partial(run, label)) for label, key in zip(labels, keys, strict=False)
    ]


def bank(groups: Groups, ask: Ask, use: OnText) -> Dialog:
    if not groups:
        raise ForewordError("The phrase bank is empty: `foreword phrases` says where it is")

    def open_group(name: str) -> None:
        ask(Dialog(name, choices=_choices(groups[name], use), is_list=True))

    return Dialog("Phrases", choices=_choices(groups, open_group))


def history(texts: Iterable[str], ask: Ask, say: OnText, use: OnText, delete: OnText) -> Dialog:
    def open_message(text: str) -> None:
        actions = (("s", "Say it again", say), ("e", "Edit", use), ("d", "Delete", delete))
        ask(
            HistoryDialog(
                "Message",
                [text],
                [Choice(k, label, partial(run, text)) for k, label, run in actions],
            )
        )

    if not (latest := list(islice(dict.fromkeys(texts), LISTED_MESSAGES))):
        raise ForewordError("Nothing has been said yet")
    return HistoryDialog("History", choices=_choices(latest, open_message), is_list=True)


def help_page(keymap: Keymap) -> Dialog:
    keys = keymap.labels
    rows = (
        (keys("say"), "Speak the message"),
        (f"{keys('accept')}, {keys('pick_1')} to {keys('pick_5')}", "Take a word"),
        (
            f"{keys('sentence_1')} to {keys('sentence_3')}",
            "Take a sentence: type its start, its initials or any word",
        ),
        ("Up, Down", "Bring back an earlier message, to say again or change"),
        *(
            (keys(name), f"Say “{keymap.actions[name].label}” at once")
            for name in ("yes", "no", "wait", "call")
        ),
        (keymap.reach("stop"), "Stop speaking, and drop the messages that wait"),
        (keymap.reach("large"), "Show the last message in large letters"),
        (keys("menu"), "The menu, with the phrase bank and the history"),
    )
    return Dialog("How it works", [f"{key:<16}{meaning}" for key, meaning in rows])
