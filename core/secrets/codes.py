"""Numbers that could be a code: a PIN, a card's number, the code of a door."""

import re
import tomllib
from collections.abc import Iterator
from itertools import groupby

from models.language import FOLDER, Language
from models.text.lazy_patterns import lazy_re, lazy_regex
from models.text.tokens import WORD, fold

LEAST_DIGITS = 3  # as on the back of a card
LEAST_SPELT_DIGITS = 4  # "one, two, three" is more often a count
LONGEST_QUANTITY = 6  # digits
NEAR_WORDS = 4  # before a number, that may say what it is

# Digits with what people put between the groups of a code.
_NUMBER = lazy_re(r"\d+(?:(?:[-–./:#*]|[,.]? +|,| [-–] )\d+)*")
_TIME = r"(?:[01]?\d|2[0-3])[:.][0-5]\d"
_PLAIN = lazy_re(
    rf"""{_TIME}(?:\ ?[-–]\ ?{_TIME})?
       | [1-9]\d{{0,2}}(?:[,.]\d00)(?:[,.]000)*   # a round figure
       | \d{{1,2}}[,.]\d{{1,2}}""",
    re.VERBOSE,
)
_CLOCK = lazy_re(r"(?:[01]?\d|2[0-3])[0-5][05]")  # with no colon, as in "at 0800"
_READING = lazy_re(r"\d{1,3}(?:[./]\d{1,3})?|[1-9]\d00")
_YEAR = lazy_re(r"(?:\d{1,2},? )?(?:1\d|20)\d\d")
_DATE = lazy_re(r"[0-3]?\d([-./])[0-3]?\d\1(?:19|20)\d\d|(?:19|20)\d\d-[01]\d-[0-3]\d")
_LAST_WORD = lazy_regex(rf"({WORD.pattern})[ -]\Z")
_NEXT_WORD = lazy_regex(rf" ?({WORD.pattern})")
_SIGN_BEFORE = lazy_regex(r"\p{Sc} ?\Z")
_SIGN_AFTER = lazy_regex(r" ?[\p{Sc}%°]|(?:s|st|nd|rd|th)\b")


class Codes:
    """Tells a possible code from a time, a year, a price or a dose, by the words around it."""

    def __init__(self, language: Language) -> None:
        tables = tomllib.loads((FOLDER / "numbers.toml").read_text(encoding="utf-8"))
        own = tables.get(language.code, {})

        def words(name: str) -> frozenset[str]:
            return frozenset(f"{tables['all'].get(name, '')} {own.get(name, '')}".split())

        self._before_year = words("before_year")
        self._before_time = words("before_time")
        self._measures = words("measures")
        self._readings = words("readings")
        self._entering = words("entering")
        self._emergency = words("emergency")
        self._digits = words("digits")

    def are_in(self, text: str) -> bool:
        """Whether a text has a number that could be a code, in digits or spelt out."""
        runs = groupby(WORD.findall(fold(text)), self._digits.__contains__)
        is_spelt = any(is_digit and len(list(run)) >= LEAST_SPELT_DIGITS for is_digit, run in runs)
        return is_spelt or any(self.spans(text))

    def spans(self, text: str) -> Iterator[tuple[int, int]]:
        """Where the numbers stand that could be codes."""
        for number in _NUMBER.finditer(text):
            if sum(map(str.isdigit, number[0])) >= LEAST_DIGITS and not self._is_plain(number):
                yield number.span()

    def is_term(self, chunk: str) -> bool:
        """Whether a folded run of letters and digits is a quantity or a short name: 10mg, B12."""
        quantity = re.fullmatch(r"[\d.,:]{1,6}([^\W\d]+)(?:/[^\W\d]{1,4})?", chunk)
        if quantity:
            return quantity[1] in self._measures
        return bool(re.fullmatch(r"[^\W\d]{1,3}\d{1,2}", chunk)) and len(chunk) <= 4

    def _is_plain(self, number: re.Match[str]) -> bool:
        text = number.string
        start, end = number.span()
        before = text[max(start - 40, 0) : start]
        following = _NEXT_WORD.match(text, end)
        has_unit = (
            (following and fold(following[1]) in self._measures)
            or _SIGN_BEFORE.search(before)
            or _SIGN_AFTER.match(text, end)
        )
        if has_unit and sum(map(str.isdigit, number[0])) <= LONGEST_QUANTITY:
            return True
        last_words = WORD.findall(fold(before))[-NEAR_WORDS:]
        if number[0] in self._emergency:
            return True
        if not self._entering.isdisjoint(last_words):
            return False
        found = _LAST_WORD.search(before)
        last = fold(found[1]) if found else ""
        return bool(
            (_YEAR.fullmatch(number[0]) and last in self._before_year)
            or (_CLOCK.fullmatch(number[0]) and last in self._before_time)
            or (_READING.fullmatch(number[0]) and not self._readings.isdisjoint(last_words))
            or _PLAIN.fullmatch(number[0])
            or _DATE.fullmatch(number[0])
        )
