"""The Esc menu and the help page."""

from __future__ import annotations

from functools import partial
from string import ascii_lowercase, digits, punctuation
from typing import TYPE_CHECKING

from models.errors import ForewordError
from tui.editor.dialog import Choice, Dialog, Prompt

if TYPE_CHECKING:
    from tui.editor.editor import Editor


def show_menu(editor: Editor) -> None:
    words = {f"pick_{n}": each.text for n, each in enumerate(editor.suggestions, 1)}
    choices = [
        Choice(
            action.menu_key,
            words.get(name, action.label),
            partial(action.run, editor),
            editor.keymap.label(name).replace("Ctrl+", "^"),
        )
        for name, action in editor.keymap.actions.items()
        if action.menu_key and (name in words or not name.startswith("pick_"))
    ]
    editor.dialog = Dialog("Menu", choices=choices)


def ask_for_number(editor: Editor) -> None:
    """For when the digits are pick keys."""
    editor.dialog = Prompt("Type a number", editor.paste)


def ask_for_word(editor: Editor) -> None:
    buffer = editor.buffer
    last = buffer.text[max(buffer.cursor - 100, 0) : buffer.cursor].split()[-1:]
    word = (buffer.selected_text.split() or last or [""])[0].strip(punctuation + "“”‘’")
    editor.dialog = Prompt("Add a word", editor.add_word, word)


def choose_word_to_block(editor: Editor) -> None:
    choices = [
        Choice(str(n), each.text, partial(editor.block, each.word))
        for n, each in enumerate(editor.suggestions, 1)
        if not each.is_expansion
    ]
    if not choices:
        raise ForewordError("No word is listed")
    editor.dialog = Dialog("Never offer which word?", choices=choices)


def choose_style(editor: Editor) -> None:
    style = editor.predictor.style
    if style is None:
        raise ForewordError("This model or method has no styles")

    def pin(name: str | None) -> None:
        editor.predictor.pin_style(name)
        editor.suggester.refresh()

    names = [None, *style.styles]
    keys = [*digits, *ascii_lowercase, *[""] * len(names)]
    choices = [
        Choice(key, name or "Detect it", partial(pin, name))
        for key, name in zip(keys, names, strict=False)
    ]
    editor.dialog = Dialog("Pin a style", choices=choices)


def show_help(editor: Editor) -> None:
    keys = editor.keymap.labels
    editor.dialog = Dialog(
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
                    (keys("undo"), "Undo, a word at a time"),
                    (keys("delete_word"), "Delete the last word"),
                    (keys("speak"), "Speak the sentence or the selection"),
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
