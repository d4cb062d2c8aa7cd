"""Which Latin letter a key stands for, in a layout that has none."""

import regex

_US_KEYS = "qwertyuiop asdfghjkl zxcvbnm"
# Each script's usual layouts, as in xkeyboard-config, for a terminal that names no base key.
_USUAL_LAYOUTS = (
    "йцукенгшщз фывапролд ячсмить",  # Russian
    "йцукенгшщз фівапролд ячсмить",  # Ukrainian
    ";ςερτυθιοπ ασδφγηξκλ ζχψωβνμ",  # Greek
    "/'קראטוןםפ שדגכעיחלך זסבהנמצ",  # Hebrew
    "ضصثقفغعهخح شسيبلاتنم ئءؤرﻻىة",  # Arabic
)
_US_KEY_OF = {
    key: us_key for layout in _USUAL_LAYOUTS for key, us_key in zip(layout, _US_KEYS, strict=True)
}
# Greek, Hebrew and Bulgarian have these marks on Q and W. Dvorak has others there, and its own Q.
_MARKS_ON_LETTER_KEYS = {(";", "q"), ("/", "q"), ("'", "w"), (",", "q")}
_LATIN_OR_MARK = regex.compile(r"[\p{Script=Latin}\p{Script=Common}]")


def shortcut_key(key: str, base_key: str = "") -> str:
    """The character that a key counts as in a shortcut: `s` for Russian's `ы`.

    `base_key` is what the same key types in the US layout, if the terminal has said.
    Latin layouts, such as Dvorak and AZERTY, keep their own letters.
    """
    if (key, base_key) in _MARKS_ON_LETTER_KEYS:
        return base_key
    lower = key.lower()[0]  # Caps Lock may be on; İ becomes an i and a dot
    if _LATIN_OR_MARK.match(lower):
        return lower
    return base_key or _US_KEY_OF.get(lower, lower)
