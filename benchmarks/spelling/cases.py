"""Misspellings to fit and measure on."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from models.text.decoding import read_lines
from models.text.tokens import WORD, fold


class Case(NamedTuple):
    """A misspelling and its correction, with any text around it."""

    typed: str
    meant: str
    before: str = ""
    after: str = ""


def read_cases(path: Path) -> list[Case]:
    """Read lines of `wrong<TAB>right`, or JSON Lines with the fields of a case."""
    if path.suffix == ".jsonl":
        return [Case(**json.loads(line)) for line in read_lines(path)]
    return list(_pairs(path))


def halves(cases: list[Case]) -> tuple[list[Case], list[Case]]:
    """Split cases, to fit and to measure. No shuffle, since a writer repeats a mistake."""
    return cases[: len(cases) // 2], cases[len(cases) // 2 :]


def _pairs(path: Path) -> Iterator[Case]:
    for line in read_lines(path):
        typed, meant, *_ = fold(line.strip()).split("\t")
        if WORD.fullmatch(typed) and all(map(WORD.fullmatch, meant.split())):
            yield Case(typed, meant)
