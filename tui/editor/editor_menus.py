"""The editor's own questions, and its help page."""

from collections.abc import Callable
from functools import partial

from core.offer import Offer
from models.errors import ForewordError
from tui.screen.dialog import Choice, Dialog, Prompt
from tui.screen.keymap import Keymap
from tui.screen.menus import choice_keys


def word_to_explain(offer: Offer, ask: Callable[[Dialog], None]) -> Dialog:
    """Ask for a word, and then show why it ranks where it does."""

    def answer(word: str) -> None:
        from tui.breakdown import standing_lines  # Rich's tables would slow every start

        ask(Dialog("Why", standing_lines(offer.standing(word.strip()))))

    best = next((each.text for each in offer.suggestions if not each.is_expansion), "")
    return Prompt("Explain which word?", answer, best)


def styles(names: list[str], pin: Callable[[str | None], None]) -> Dialog:
    """Ask which style to pin, or whether to detect it."""
    if not names:
        raise ForewordError("This model or method has no styles")
    choices = [
        Choice(key, name or "Detect it", partial(pin, name))
        for key, name in zip(choice_keys(0), [None, *names], strict=False)
    ]
    return Dialog("Pin a style", choices=choices)


def help_page(keymap: Keymap) -> Dialog:
    """The commonest keys, as the user has set them."""
    keys = keymap.labels
    rows = [
        (keys("accept"), "Take the best word, shown faintly at the cursor"),
        (f"{keys('pick_1')} to {keys('pick_5')}", "Take a listed word, or click it"),
        (keys("phrase"), "Take the whole phrase, when one is shown"),
        ("Backspace", "Straight after taking a word, bring back what you typed"),
        ("Left", "Straight after taking a word, list its other endings"),
        (keys("undo"), "Undo, a word at a time"),
        (keys("delete_word"), "Delete the last word"),
        (keys("speak"), "Speak the selection, or what is new"),
        (keys("stop"), "Stop speaking"),
        (keys("last_doubt"), "Go back to an underlined word, and mend it"),
        (keymap.reach("proofread"), "Proofread: go through all the doubtful words"),
        (keymap.reach("read_on"), "Read aloud from the cursor"),
        (keys("save"), "Save"),
        (keys("scores"), "Show how each word was scored"),
        (keys("safe_mode"), "Safe mode: suggest no profanity or slurs"),
        (keys("quit"), "Quit"),
        (keys("menu"), "The menu: every action, by single keys or the mouse"),
    ]
    body = [
        "Type, and Foreword offers words. It changes nothing until you take one.",
        *(f"{key:<14}{meaning}" for key, meaning in rows),
        "",
        f"{keymap.reach('settings')} opens the settings.",
    ]
    return Dialog("Help", body)
