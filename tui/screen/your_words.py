"""One list of all that is remembered, added, learnt and blocked, to search and to change."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from core.learning.store import checked_word
from core.remembering.entries import Entry, new_entry
from core.session import Session
from core.translation import tr
from models.text.sounds import unmarked
from models.text.tokens import fold
from tui.printable import LINE_BREAK, on_one_line
from tui.screen.dialog import Choice, Dialog, Prompt, SearchList
from tui.screen.notices import Notices
from tui.screen.open_document import OpenDocument

MOST_LISTED = 200  # a search finds the others
KINDS = REMEMBERED, ABBREVIATION, ADDED, LEARNT, BLOCKED = (
    "remembered",
    "abbreviation",
    "added",
    "learnt",
    "blocked",
)
DONE = {"Forget": "Forgotten", "Block": "Blocked", "Unblock": "Unblocked"}


class Item(NamedTuple):
    """One line of the list."""

    kind: str
    text: str
    name: str = ""  # a short one

    @property
    def label(self) -> str:
        name = f"{self.name} = " if self.name else ""
        return f"{tr(self.kind):<12} {name}{on_one_line(self.text)}"


class YourWords:
    """Shows the list for the language at the cursor, and comes back to it after each change."""

    def __init__(self, session: Session, document: OpenDocument, notices: Notices) -> None:
        self._session = session
        self._document = document
        self._notices = notices
        self._model = session.model
        self._words = session.workspace.words(self._model.language.code)
        self._shared = session.workspace.shared_words
        # Read once, and between writes: during one, the store seems empty.
        session.workspace.writes.wait()
        self._words.lists()
        listing = self._words.store.listing() if self._words.store else []
        self._learnt = {fold(each.form): each.form for each in listing}
        self._sought = ""

    def show(self) -> None:
        """Open the list, with the search that it last had."""
        items = [(_searchable(each.label), each) for each in self._items()]

        def find(sought: str) -> list[Choice]:
            self._sought, parts = sought, _searchable(sought).split()
            found = (item for label, item in items if all(part in label for part in parts))
            listed = islice(found, MOST_LISTED)
            return [Choice("", each.label, partial(self._open, each)) for each in listed]

        self._notices.ask(SearchList(tr("Your words: type to search"), find, self._sought))

    def _items(self) -> Iterator[Item]:
        lists = self._words.lists()
        for entry in reversed(self._shared.lists().entries):
            yield Item(REMEMBERED, entry.text, entry.name)
        for name, text in self._session.policy.abbreviations:
            yield Item(ABBREVIATION, text, name)
        yield from (Item(ADDED, form) for _, form in sorted(lists.added.items()))
        yield from (Item(BLOCKED, word) for word in sorted(lists.blocked))
        for word, form in self._learnt.items():
            if word not in lists.added and word not in lists.blocked:
                yield Item(LEARNT, form)

    def _open(self, item: Item) -> None:
        word, body = fold(item.text), item.text.split("\n")
        if item.kind == REMEMBERED:
            choices = [
                Choice("e", tr("Edit"), partial(self._ask_text, item)),
                Choice("n", tr("Short name"), partial(self._ask_name, item)),
                self._choice("f", "Forget", partial(self._shared.replace_entry, item.text, None)),
            ]
        elif item.kind == ABBREVIATION:
            choices = []
            body += [
                "",
                tr("The settings can change it, under Suggestions."),
            ]
        elif item.kind == BLOCKED:
            choices = [self._choice("u", "Unblock", partial(self._words.unblock, word))]
        else:
            choices = [
                Choice("e", tr("Edit"), partial(self._ask_text, item)),
                self._choice("b", "Block", partial(self._words.block, word)),
                self._choice("f", "Forget", partial(self._forget_word, word)),
            ]
        back = Choice("k", tr("Keep it"), self.show)  # first, so that a stray Enter changes nothing
        self._notices.ask(Dialog(tr(item.kind).capitalize(), body, [back, *choices]))

    def _choice(self, key: str, label: str, change: Callable[[], object]) -> Choice:
        def make() -> None:
            self._make(change)
            self._notices.tell(tr(DONE[label]))

        return Choice(key, tr(label), make)

    def _make(self, change: Callable[[], object]) -> None:
        change()
        self._document.suggester.refresh()
        self._document.underliner.refresh()
        self.show()

    def _ask_text(self, item: Item) -> None:
        change = self._edit_entry if item.kind == REMEMBERED else self._edit_word
        text = on_one_line(item.text)
        prompt = Prompt(tr("Edit"), lambda new: self._make(partial(change, item, new)), text)
        prompt.field.move(len(text))
        self._notices.ask(prompt)

    def _ask_name(self, item: Item) -> None:
        def rename(name: str) -> None:
            entry = self._entry(item)._replace(name=new_entry(item.text, name.strip()).name)
            self._make(partial(self._shared.replace_entry, item.text, entry))

        self._notices.ask(Prompt(tr("A short name that offers it"), rename, item.name))

    def _edit_entry(self, item: Item, text: str) -> None:
        old, new = self._entry(item), new_entry(text.replace(LINE_BREAK, "\n"), item.name)
        whole = (lead for lead in old.leads if (lead.start, lead.end) == (0, len(old.text)))
        leads = tuple(lead._replace(end=len(new.text)) for lead in whole)
        self._shared.replace_entry(item.text, new._replace(leads=leads))

    def _edit_word(self, item: Item, text: str) -> None:
        form = checked_word(text.strip())
        if fold(form) != fold(item.text):
            self._forget_word(fold(item.text))
        self._words.add(form, self._model.lexicon)

    def _forget_word(self, word: str) -> None:
        self._learnt.pop(word, None)
        self._words.remove(word)

    def _entry(self, item: Item) -> Entry:
        stored = (each for each in self._shared.lists().entries if each.text == item.text)
        return next(stored, Entry(item.text))


def _searchable(text: str) -> str:
    return unmarked(fold(text))
