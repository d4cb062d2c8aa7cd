"""A key that is the same for spellings that sound alike: "nolij" and "knowledge"."""

import re
import unicodedata

# In order. Capitals are finished sounds, which no later rule touches.
_RULES = [
    (re.compile(pattern, re.MULTILINE), sound)
    for pattern, sound in (
        (r"^(?:[kgp]n)|gn$", "n"),
        (r"^wr", "r"),
        (r"^ps", "s"),
        (r"^wh", "w"),
        (r"mb$", "m"),
        (r"ph|(?<=[oa]u)gh(?!t)", "f"),
        (r"(?<=.)gh", ""),
        (r"ch(?=r)|(?<=s)ch|ck|qu?|c(?![eiyh])", "k"),
        (r"t?ch|sh|(?<=.)(?:ss?|t|c)i(?=[aou])|t(?=ure)", "C"),
        (r"th", "T"),
        (r"d?g(?=[eiy])", "j"),
        (r"x", "ks"),
        (r"[cz]", "s"),
        (r"^[aeiou]", "A"),
        (r"[aeiouyw]+$(?<![^aeiouy]e)", "E"),  # a last vowel is heard, but for a silent e
        (r"(?<=.)[aeiouyhw]+", ""),
        (r"(.)\1+", r"\1"),
    )
]


def unmarked(text: str) -> str:
    """Without apostrophes and accents."""
    if not text.isascii():
        text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
    return text.replace("'", "")


def sound_of(text: str) -> str:
    """The key of a folded word, or of many, one a line."""
    text = unmarked(text)
    for pattern, sound in _RULES:
        text = pattern.sub(sound, text)
    return text
