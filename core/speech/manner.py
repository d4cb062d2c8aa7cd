"""How the user wants things said: the rate, the volume, and their own pronunciations."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from core.speech.english import with_prices_in_order
from models.language import ENGLISH, Language


class Manner(NamedTuple):
    """A rate and a volume, each as a multiple of the voice's usual one."""

    rate: float = 1
    volume: float = 1


def as_pronounced(text: str, language: Language, pronunciations: Mapping[str, str]) -> str:
    """A text with some whole words, in any case, respelt as they are to be said."""
    if language.code == ENGLISH:
        text = with_prices_in_order(text)
    if not pronunciations:
        return text
    sounds = {word.lower(): sound for word, sound in pronunciations.items()}
    words = "|".join(map(re.escape, sorted(pronunciations, key=len, reverse=True)))
    pattern = rf"(?<!\w)(?:{words})(?!\w|['’]t\b)"  # "can" must not change "can't"
    return re.sub(pattern, lambda found: sounds.get(found[0].lower(), found[0]), text, flags=re.I)
