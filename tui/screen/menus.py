"""The Esc menu, the lists that it leads to, and the help page."""

from collections.abc import Callable
from functools import partial
from string import ascii_lowercase, digits, punctuation

from core.offer import Offer
from core.suggestion import Suggestion
from models.errors import ForewordError
from models.language import catalogue
from tui.screen.dialog import Choice, Dialog, Menu, Prompt
from tui.screen.keymap import Keymap
from tui.screen.text.buffer import Buffer


def main_menu(
    keymap: Keymap, listed: list[Suggestion], handler: Callable[[str], Callable[[], object]]
) -> Dialog:
    words = {f"pick_{n}": each.text for n, each in enumerate(listed, 1)}
    choices = [
        Choice(
            action.menu_key,
            words.get(name, action.label),
            handler(name),
            keymap.label(name).replace("Ctrl+", "^"),
            group,
        )
        for group, actions in keymap.groups.items()
        for name, action in actions.items()
        if action.menu_key and (name in words or not name.startswith("pick_"))
    ]
    return Menu("Menu", choices=choices)


def quit_question(leave: Callable[[], object]) -> Dialog:
    """For a switch user, who could not start Foreword again. A stray press chooses to stay."""
    return Dialog("Quit?", choices=[Choice("s", "Stay", lambda: None), Choice("q", "Quit", leave)])


def word_to_add(buffer: Buffer, add: Callable[[str], None]) -> Dialog:
    last = buffer.text[max(buffer.cursor - 100, 0) : buffer.cursor].split()[-1:]
    word = (buffer.selected_text.split() or last or [""])[0].strip(punctuation + "“”‘’")
    return Prompt("Add a word", add, word)


def word_to_block(listed: list[Suggestion], block: Callable[[str], None]) -> Dialog:
    choices = [
        Choice(str(n), each.text, partial(block, each.word))
        for n, each in enumerate(listed, 1)
        if not each.is_expansion
    ]
    if not choices:
        raise ForewordError("No word is listed")
    return Dialog("Never offer which word?", choices=choices)


def word_to_explain(offer: Offer, ask: Callable[[Dialog], None]) -> Dialog:
    def answer(word: str) -> None:
        from tui.breakdown import standing_lines  # Rich's tables would slow every start

        ask(Dialog("Why", standing_lines(offer.standing(word.strip()))))

    words = [each.text for each in offer.suggestions if not each.is_expansion]
    return Prompt("Why does it rank where it does? Name any word", answer, "".join(words[:1]))


def languages(codes: list[str], choose: Callable[[str | None], None], follows: bool) -> Dialog:
    if not codes[1:]:
        raise ForewordError("No other language is installed: see `foreword language list`")
    names: dict[str | None, str] = {None: "Follow the text"} if follows else {}
    names |= {code: catalogue()["known"][code]["name"] for code in sorted(codes)}
    keys = [*digits[not follows :], *ascii_lowercase, ""]
    pairs = zip(keys, names.items(), strict=False)
    return Dialog(
        "Language", choices=[Choice(k, name, partial(choose, code)) for k, (code, name) in pairs]
    )


def styles(names: list[str], pin: Callable[[str | None], None]) -> Dialog:
    if not names:
        raise ForewordError("This model or method has no styles")
    keys = [*digits, *ascii_lowercase, *[""] * len(names)]
    choices = [
        Choice(key, name or "Detect it", partial(pin, name))
        for key, name in zip(keys, [None, *names], strict=False)
    ]
    return Dialog("Pin a style", choices=choices)


def help_page(keymap: Keymap) -> Dialog:
    keys = keymap.labels
    return Dialog(
        "Help",
        [
            "Type, and Foreword offers words. It changes nothing until you take one.",
            *(
                f"{key:<14}{meaning}"
                for key, meaning in (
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
                    (keys("save"), "Save"),
                    (keys("scores"), "Show how each word was scored"),
                    (keys("safe_mode"), "Safe mode: suggest no profanity or slurs"),
                    (keys("quit"), "Quit"),
                    (keys("menu"), "The menu: every action, by single keys or the mouse"),
                )
            ),
            "",
            "Run `foreword config` to see the settings and where they are kept.",
        ],
    )
