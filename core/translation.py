"""The screen's words in the user's language, from that language's gettext catalogue."""

from contextlib import suppress
from functools import cache

from models.language import ENGLISH, FOLDER

CATALOGUE = "screen.po"

_code = ENGLISH  # as in gettext, the whole program has one language at a time


def use_language(code: str) -> None:
    """Translate into a language from now on. One with no catalogue gets English."""
    global _code
    _code = code


def tr(english: str, **values: object) -> str:
    """Translate a text of Foreword's own, and fill in the `values` that it names in braces."""
    text = _catalogue(_code).get(english, english)
    with suppress(LookupError, ValueError, AttributeError):  # a translator's slip in the braces
        return text.format(**values)
    return english.format(**values)


@cache
def _catalogue(code: str) -> dict[str, str]:
    file = FOLDER / code / CATALOGUE
    if not file.exists():
        return {}
    import polib  # English needs none

    return {each.msgid: each.msgstr for each in polib.pofile(str(file)).translated_entries()}
