"""The user's words in one language: the store, and its short lists held in memory."""

import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from core.learning.store import WordStore, checked_entry
from core.learning.write_queue import WriteQueue
from core.prefix_index import PrefixIndex
from models.spelling.lexicon import Lexicon
from models.text.tokens import fold


@dataclass(frozen=True, eq=False)
class WordLists:
    """The words that the user has blocked or added. Any change in the store makes a new one."""

    blocked: frozenset[str] = frozenset()
    added: Mapping[str, str] = field(default_factory=dict)  # each word's form
    correction_taken: Callable[[str], str] = lambda _: ""  # for some letters

    @cached_property
    def added_index(self) -> PrefixIndex[str]:
        return PrefixIndex(self.added)


class UserWords:
    """Blocks and adds words, at once in memory and later in the store. Any thread may call it."""

    def __init__(self, store: WordStore | None, writes: WriteQueue) -> None:
        self.store = store
        self._writes = writes
        self._lists = WordLists()
        self._version: object = None
        self._lock = threading.RLock()

    def lists(self) -> WordLists:
        """The lists as they stand, with any change that another program has made."""
        with self._lock:
            version = self.store.version() if self.store else None
            if self.store and version != self._version:
                self._lists = self._read_lists(self.store)
                self._version = version
            return self._lists

    def block(self, word: str) -> None:
        """Never offer a folded word."""
        with self._lock:
            lists = self.lists()
            self._lists = replace(lists, blocked=lists.blocked | {word})
        if self.store:
            self._writes.add(partial(self.store.set_blocked, [word], blocked=True))

    def add(self, form: str, lexicon: Lexicon) -> None:
        """Offer a word from now on, as it is written here."""
        word = fold(checked_entry(form))
        with self._lock:
            lists = self.lists()
            added = {**lists.added, word: form}
            self._lists = replace(lists, blocked=lists.blocked - {word}, added=added)
        if self.store:
            self._writes.add(partial(self.store.add, [form], lexicon))

    def _read_lists(self, store: WordStore) -> WordLists:
        blocked = store.blocked()
        if blocked is None:  # a writer is busy, which must not unblock a word
            return replace(self._lists)
        added = {fold(form): form for form in store.added()}
        return WordLists(blocked=frozenset(blocked), added=added, correction_taken=store.slips())
