"""English that a voice would get wrong, in the words that it gets right."""

import re

_CURRENCIES = {"$": "dollar", "£": "pound", "€": "euro"}
_PRICE = re.compile(r"([$£€])(\d+(?:,\d{3})*)(?:\.(\d\d))?(?![.,]?\w)( (?:m|b)illion\b)?")
_IRREGULAR = {"wo": "will not", "ca": "cannot", "sha": "shall not", "ai": "ain't"}
# Before its subject, as in "Won't you sit down?", it cannot be said in full, and denies nothing.
_NEGATION = re.compile(r"\b([a-z]+)n['’]t\b(?! (?:I|you|he|she|it|we|they)\b)", re.IGNORECASE)


def with_prices_in_order(text: str) -> str:
    """eSpeak, which Piper uses too, reads "$40" as "dollar forty"."""

    def in_order(price: re.Match[str]) -> str:
        sign, whole, cents, scale = price.groups("")
        unit = _CURRENCIES[sign] + ("" if (whole, scale) == ("1", "") else "s")
        if scale:
            return f"{price[0].removeprefix(sign)} {unit}"
        return f"{whole} {unit} {cents.lstrip('0')}".rstrip()

    return _PRICE.sub(in_order, text)


def with_full_negations(text: str) -> str:
    """Piper's voices swallow "n't", so that "I won't go" can be heard as "I will go"."""
    return _NEGATION.sub(lambda found: _IRREGULAR.get(found[1].lower(), f"{found[1]} not"), text)
