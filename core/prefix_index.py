"""Looking up the user's own words and entries by their first letters."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Generic, TypeVar

Value = TypeVar("Value")


class PrefixIndex(Generic[Value]):
    """A trie of some entries. The model's own words need none: a prefix is a range of their ids."""

    def __init__(self, entries: Mapping[str, Value]) -> None:
        from pygtrie import CharTrie  # the first list needs none

        self._trie = CharTrie(entries)
        self.starting = lru_cache(maxsize=256)(self._starting)

    def _starting(self, prefix: str) -> dict[str, Value]:
        """The entries whose keys start with a prefix, in the order of their keys."""
        if not self._trie.has_node(prefix):
            return {}
        return dict(sorted(self._trie.iteritems(prefix), key=lambda entry: entry[0]))
