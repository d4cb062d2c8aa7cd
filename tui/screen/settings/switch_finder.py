"""Finding which keys the switches send, by having them pressed."""

import time
from collections.abc import Callable

from core.translation import tr
from tui.screen.dialog import Dialog, KeyCatcher
from tui.screen.keymap import key_label

SETTLE_SECONDS = 0.8  # after a press; the same key within that is a bounce, or a switch held down
Ask = Callable[[Dialog], None]


def find_switches(ask: Ask, count: int | None, found: Callable[[list[str]], object]) -> None:
    """Ask for a press of each switch. If their `count` is not known, a repeat ends the test."""

    def ask_for_second(first: str) -> None:
        def answer(second: str) -> None:
            if second != first:
                found([first, second])
            elif count or time.monotonic() < settled:
                ask_for_second(first)
            else:
                found([first])

        settled = time.monotonic() + SETTLE_SECONDS
        body = [tr("The first switch works: it sends the key {key}.", key=key_label(first))]
        if not count:
            body.append(tr("If there is no other, press the same one again."))
        ask(KeyCatcher(tr("Press the second switch"), body, answer))

    def answer_first(key: str) -> None:
        if count == 1:
            found([key])
        else:
            ask_for_second(key)

    title = tr("Press the switch") if count == 1 else tr("Press the first switch")
    body = [tr("If it is a mouse button, keep the pointer over this window.")]
    ask(KeyCatcher(title, body, answer_first))
