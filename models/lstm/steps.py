"""Text as the LSTM reads it: one step a word, which also says what stands before the next."""

import zlib
from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate

from models.text.tokens import ITEM, NUMBER, WRAPPED_WIDTHS, fold

# The first rows of the LSTM's words. START is read where a document begins.
START, RARE, NUMERAL = SPECIAL_ROWS = range(3)

MARKS = " .,?!:;-—…\"'()[]/&*%$#@+=<>_"  # the first stands for none, the last for any other
_PLAIN = str.maketrans("“”„«»‘’–¿¡。、，？！।؟،\r", '"""""\'\'—((.,,?!.?,\n')
ENDINGS = 512  # buckets for the last letters of a rare word, which hint at its part of speech

# Each trait of a step has its own run of rows in one table.
_SIZES = (3, 1 + ENDINGS, len(MARKS), len(MARKS), 8)
_CASE, _ENDING, _FIRST_MARK, _LAST_MARK, _SPACING, TRAIT_ROWS = accumulate(_SIZES, initial=0)
TRAITS = len(_SIZES)

Step = tuple[int, ...]  # a word's row, then the rows of its traits
RowOf = Callable[[str], int]  # of a folded word or NUMBER


class Stepper:
    """Turns text into steps."""

    def __init__(self, row_of: RowOf) -> None:
        self._row_of = row_of
        self._word = lru_cache(maxsize=5000)(self._read_word)

    def steps(self, text: str) -> list[Step]:
        """The step before each word, and one more for the word that is to come."""
        return self._scan(text, 0)

    def steps_after(self, earlier: str, earlier_steps: list[Step], text: str) -> list[Step]:
        """The same, without scanning again an earlier text that this one only adds words to."""
        start = len(earlier)
        if earlier.endswith(" ") and text.startswith(earlier) and text[start : start + 1].isalpha():
            return earlier_steps + self._scan(text, start)[1:]
        return self._scan(text, 0)

    def _scan(self, text: str, first: int) -> list[Step]:
        word: Step = (START, _CASE, _ENDING)
        steps, end = [], first
        for item in ITEM.finditer(text, first):
            start, stop = item.span()
            is_plain = end and start == end + 1 and text[end] == " "
            steps.append(word + (_SPACE if is_plain else _gap(text, end, start)))
            word, end = self._word(item["word"] or NUMBER), stop
        return [*steps, word + _gap(text, end, len(text))]

    def _read_word(self, written: str) -> Step:
        word = fold(written)
        row = self._row_of(word)
        ending = 1 + zlib.crc32(word[-3:].encode()) % ENDINGS if row == RARE else 0
        return row, _CASE + _case(written), _ENDING + ending


def _case(written: str) -> int:
    if len(written) > 1 and written.isupper():
        return 2
    return 1 if written[0].isupper() else 0


def _gap(text: str, start: int, end: int) -> Step:
    gap = text[start:end]
    if start == 0:
        return _gap_traits(gap.lstrip()[-20:])
    if gap != " " and gap.strip(" \t") in ("\n", "\r\n", "\r"):
        line = text[max(start - WRAPPED_WIDTHS.stop, 0) : start].replace("\r", "\n")
        if len(line.rpartition("\n")[2]) in WRAPPED_WIDTHS:
            gap = " "
    return _gap_traits(gap if len(gap) <= 20 else gap[:10] + gap[-10:])


@lru_cache(maxsize=2_000)
def _gap_traits(gap: str) -> Step:
    gap = gap.translate(_PLAIN).replace("...", "…").replace("--", "—")
    marks = [MARKS.find(mark) % len(MARKS) for mark in gap if not mark.isspace()]
    first, last = marks[0] if marks else 0, marks[-1] if len(marks) > 1 else 0
    bits = {1: gap[:1].isspace(), 2: gap[-1:].isspace(), 4: "\n" in gap}
    spacing = sum(bit for bit, is_set in bits.items() if is_set)
    return _FIRST_MARK + first, _LAST_MARK + last, _SPACING + spacing


_SPACE = _gap_traits(" ")
