"""The on-screen keys of a dialog."""

from core.switches.layout import Rows, ScreenKey, prompt_rows
from core.translation import tr
from models.language import Language
from tui.screen.dialog import Dialog, Prompt, SearchList

CHOICE = "choice "  # and its index, as the name of a key
NEXT_PAGE = "next page"
PAGE_ROWS = 7
CHOICES_ACROSS = 4
FOUND_ROWS = 4  # of a search, above its letters


def dialog_rows(dialog: Dialog, language: Language, page: int) -> Rows:
    """A prompt's letters, or one page of a dialog's choices. The first page follows the last."""
    if isinstance(dialog, Prompt) and not isinstance(dialog, SearchList):
        return prompt_rows(language)
    keys = [
        ScreenKey(f"{CHOICE}{index}", choice.label, dialog.is_list and not choice.is_button)
        for index, choice in enumerate(dialog.choices)
    ]
    if isinstance(dialog, SearchList):
        return _search_rows(keys, language, page)
    rows: Rows = []
    for key in keys:
        shares_row = rows and not (key.is_wide or rows[-1][0].is_wide)
        if shares_row and len(rows[-1]) < CHOICES_ACROSS:
            rows[-1].append(key)
        else:
            rows.append([key])
    pages = [rows[first : first + PAGE_ROWS] for first in range(0, len(rows) or 1, PAGE_ROWS)]
    last_row = [ScreenKey("escape", tr("Close"))]
    if len(pages) > 1:
        last_row.append(ScreenKey(NEXT_PAGE, tr("More")))
    if not keys and len(dialog.body) > 1:
        last_row += [ScreenKey("pagedown", tr("Down")), ScreenKey("pageup", tr("Up"))]
    return [*pages[page % len(pages)], last_row]


def _search_rows(found: list[ScreenKey], language: Language, page: int) -> Rows:
    """One page of what a search has found, as one row of wide keys, and then the letters."""
    pages = [found[first : first + FOUND_ROWS] for first in range(0, len(found) or 1, FOUND_ROWS)]
    (_, *actions), *letters = prompt_rows(language)  # a choice stands for OK
    more = [ScreenKey(NEXT_PAGE, tr("More"))] if len(pages) > 1 else []
    return [pages[page % len(pages)], [*more, *actions], *letters]
