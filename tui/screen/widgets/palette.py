"""The themes: a Rich style for each role that a piece of text can have."""

from functools import cache
from typing import NamedTuple

from rich.style import Style

Palette = dict[str, Style]


class _Colours(NamedTuple):
    page: str
    text: str
    faint: str
    bar: str
    accent: str
    warning: str


_COLOURS = {
    "dark": _Colours("#16181d", "#e4e6eb", "#8d94a3", "#262a33", "#7cc4ff", "#ffcf70"),
    "light": _Colours("#fbf9f4", "#22252b", "#676d79", "#e8e4da", "#0b5cad", "#8a4b00"),
    "high-contrast": _Colours("#000000", "#ffffff", "#00ffff", "#000000", "#ffff00", "#ffff00"),
}
_WITHOUT_COLOUR = {
    "text": "none",
    "ghost": "dim italic",
    "doubt": "underline",
    "cursor": "reverse",
    "selected": "reverse underline",
    "faint": "dim",
    "key": "bold",
    "bar": "none",
    "bar.faint": "dim",
    "bar.key": "bold",
    "bar.alert": "bold underline",
    "best": "reverse bold",
    "alert": "bold",
    "sign": "bold",
    "mark.first": "bold",
    "mark.second": "none",
}


@cache
def palette(theme: str) -> Palette:
    """The styles of a theme; any other name, such as "none", gives ones with no colour."""
    styles = _WITHOUT_COLOUR
    if theme in _COLOURS:
        page, text, faint, bar, accent, warning = _COLOURS[theme]
        styles = {
            "text": f"{text} on {page}",
            "ghost": f"italic {faint} on {page}",
            "doubt": f"underline {text} on {page}",
            "cursor": f"{page} on {accent}",
            "selected": f"{page} on {text}",
            "faint": f"{faint} on {page}",
            "key": f"bold {accent} on {page}",
            "bar": f"{text} on {bar}",
            "bar.faint": f"{faint} on {bar}",
            "bar.key": f"bold {accent} on {bar}",
            "bar.alert": f"bold {warning} on {bar}",
            "best": f"bold {page} on {accent}",
            "alert": f"bold {warning} on {page}",
            "sign": f"bold {text} on {page}",
            "mark.first": f"bold {faint if warning == accent else accent} on {bar}",
            "mark.second": f"bold {warning} on {bar}",
        }
    return {role: Style.parse(style) for role, style in styles.items()}
