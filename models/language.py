"""What is particular to a language. It is data, in `languages/CODE/`."""

import tomllib
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent / "languages"


class Language:
    def __init__(self, code: str = "en") -> None:
        self.code = code

    def table(self, name: str) -> dict[str, Any]:
        return tomllib.loads((FOLDER / self.code / f"{name}.toml").read_text(encoding="utf-8"))


def phrases(entries: str) -> Iterator[tuple[str, ...]]:
    """Entries stand between commas. `door|alarm code` is `door code` and `alarm code`."""
    for entry in filter(str.strip, entries.split(",")):
        yield from product(*(place.split("|") for place in entry.split()))
