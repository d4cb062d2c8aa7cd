"""The on-screen keys of a dialog."""

from core.switches.layout import Rows, ScreenKey, prompt_rows
from models.language import Language
from tui.screen.dialog import Dialog, Prompt

CHOICE = "choice "  # and its index, as the name of a key
NEXT_PAGE = "next page"
PAGE_ROWS = 8
CHOICES_ACROSS = 4


def dialog_rows(dialog: Dialog, language: Language, page: int) -> Rows:
    """A prompt's letters, or one page of a dialog's choices. The first page follows the last."""
    if isinstance(dialog, Prompt):
        return prompt_rows(language)
    keys = [
        ScreenKey(f"{CHOICE}{index}", choice.label, dialog.is_list)
        for index, choice in enumerate(dialog.choices)
    ]
    across = 1 if dialog.is_list else CHOICES_ACROSS
    rows = [keys[first : first + across] for first in range(0, len(keys), across)]
    pages = [rows[first : first + PAGE_ROWS] for first in range(0, len(rows) or 1, PAGE_ROWS)]
    last_row = [ScreenKey("escape", "Close")]
    if len(pages) > 1:
        last_row.append(ScreenKey(NEXT_PAGE, "More"))
    if not keys and len(dialog.body) > 1:
        last_row += [ScreenKey("pagedown", "Down"), ScreenKey("pageup", "Up")]
    return [*pages[page % len(pages)], last_row]
