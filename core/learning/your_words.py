"""The store as an engine holds it: written in the background, so that no key waits."""

from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from core.learning.store import WordStore, checked_entry
from models.errors import ForewordError, describe
from models.spelling.lexicon import Lexicon
from models.text.tokens import fold


@dataclass(frozen=True, eq=False)
class Entries:
    """The user's own lists. A new one stands for any change in the store."""

    blocked: frozenset[str] = frozenset()
    added: Mapping[str, str] = field(default_factory=dict)  # each word's form
    slips: Callable[[str], str] = lambda _: ""  # the correction taken for some letters


class PendingSave(NamedTuple):
    """A document as it was saved, while the store has yet to learn from it."""

    text: str
    origins: bytes


class YourWords:
    def __init__(self, store: WordStore | None, beside: "YourWords | None" = None) -> None:
        self.store = store
        self._entries = Entries()
        self._version: object = None
        self._writer: ThreadPoolExecutor = beside._writer if beside else ThreadPoolExecutor(1)
        self.pending_saves: dict[str, PendingSave] = beside.pending_saves if beside else {}
        if beside and (first := beside.store):
            self.report_to(lambda text: first.database.report(text))

    def report_to(self, tell: Callable[[str], object]) -> None:
        """Trouble with the store is a message, and never the end."""
        if self.store:
            self.store.database.report = tell

    def entries(self) -> Entries:
        if self.store and (version := self.store.version()) != self._version:
            self._version, blocked = version, self.store.blocked()
            added = {fold(form): form for form in sorted(self.store.added(), key=fold)}
            # While a writer is busy nothing can be read, which must not unblock a word.
            self._entries = (
                replace(self._entries)
                if blocked is None
                else Entries(frozenset(blocked), added, self.store.slips())
            )
        return self._entries

    def block(self, word: str) -> None:
        self._entries = replace(self.entries(), blocked=self._entries.blocked | {word})
        if self.store:
            self.write(partial(self.store.set_blocked, [word], True))

    def add(self, form: str, lexicon: Lexicon) -> None:
        entries, word = self.entries(), fold(checked_entry(form))
        self._entries = Entries(
            entries.blocked - {word}, {**entries.added, word: form}, entries.slips
        )
        if self.store:
            self.write(partial(self.store.add, [form], lexicon))

    def write(self, job: Callable[[], None]) -> None:
        def report_failure() -> None:
            assert self.store
            try:
                job()
            except (ForewordError, OSError) as error:
                self.store.database.report(describe(error))
            except Exception as error:  # nobody waits for the job, so nobody else would see this
                self.store.database.report(f"Your words could not be stored: {error!r}")

        self._writer.submit(report_failure)

    def finish(self) -> None:
        """Wait until everything is written."""
        self._writer.submit(lambda: None).result()
