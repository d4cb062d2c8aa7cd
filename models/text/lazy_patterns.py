"""Patterns that are compiled at their first use. Compiling them all would slow the start by 3%."""

import re
from collections.abc import Callable
from functools import cache, partial
from typing import Any, cast

import regex


def lazy_re(source: str, flags: int = 0) -> re.Pattern[str]:
    """Stand in for `re.compile(source, flags)`. Use it only through its own methods."""
    return cast(re.Pattern[str], _LazyPattern(partial(re.compile, source, flags)))


def lazy_regex(source: str, flags: int = 0) -> "regex.Pattern[str]":
    """The same for the `regex` package, which knows Unicode's classes."""
    return cast("regex.Pattern[str]", _LazyPattern(partial(regex.compile, source, flags)))


class _LazyPattern:
    def __init__(self, compile_pattern: Callable[[], object]) -> None:
        self._compiled = cache(compile_pattern)

    def __getattr__(self, name: str) -> Any:
        value = getattr(self._compiled(), name)
        setattr(self, name, value)  # so that later uses cost no more than a compiled pattern's
        return value
