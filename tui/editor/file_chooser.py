"""Asking for a file, with the recent ones and a folder's to choose from."""

import os
import re
import threading
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path

from core.user.recent_files import clear_recent_files
from tui.editor.folders import Folders, Listed
from tui.printable import on_one_line
from tui.screen.dialog import Choice, SearchList
from tui.screen.notices import Notices

MOST_LISTED, MOST_RECENT = 60, 5  # the second, while nothing is typed
_FOLDER = re.compile(rf"(?s:.*)[/{re.escape(os.sep)}]|")


class FileChooser(SearchList):
    """The list follows the typed path. Tab completes a name, and choosing a folder goes into it."""

    def __init__(
        self,
        title: str,
        answer: Callable[[str], object],
        notices: Notices,
        proposed: str = "",
        problem: str = "",
    ) -> None:
        """With a `proposed` path it is for saving, so what is typed comes before any match."""
        self._answer, self._notices, self._is_for_saving = answer, notices, bool(proposed)
        folder, self._proposed = _split(proposed)
        self._given_folder = folder  # which the user did not type
        self._completions: list[str] = []  # for each choice, the path that it stands for
        self._problem = problem  # with the last answer
        self._folders = Folders(lambda: notices.later(self._follow_folders))
        self._is_open = False
        self._searching = threading.Lock()  # with no display, the reading thread searches too
        super().__init__(title, self._list, proposed)
        self.field.select(len(folder), len(proposed))
        self._is_open = True
        self._folders.find_recent()
        self._search()

    def press(self, key: str, character: str | None) -> Callable[[], object] | None:
        if key == "tab":
            self._complete()
            return None
        chosen = super().press(key, character)
        self._drop_needless_folder()
        return chosen

    def paste(self, text: str) -> None:
        super().paste(text)
        self._drop_needless_folder()

    def _drop_needless_folder(self) -> None:
        """Let a whole path that is typed after the proposed folder stand alone."""
        own = self.field.text.removeprefix(self._given_folder)
        if own != self.field.text and (Path(own).is_absolute() or own.startswith("~/")):
            self._given_folder = ""
            self._put(own)

    def _search(self) -> None:
        with self._searching:
            super()._search()

    def _list(self, typed: str) -> list[Choice]:
        if not self._is_open:
            return []
        folder, name = _split(typed)
        sought = "" if name == self._proposed else name.casefold()
        entries, problem = self._folders.listing(folder)
        found = [] if folder else list(self._recent(sought))
        here = list(islice(_matches(entries, sought), MOST_LISTED + 1))
        recent = {path for _, path, _ in found}
        names = (each.name for each in here[:MOST_LISTED])
        found += [(n, folder + n, "") for n in names if os.path.abspath(n) not in recent]  # noqa: PTH100
        if not sought:
            found.append(("../", _parent(folder), ""))
        if name:
            found = self._with_typed(found, typed, name)
        self._completions = [path for _, path, _ in found]
        choices = [
            Choice("", on_one_line(label), partial(self._choose, path), note)
            for label, path, note in found
        ]
        if self._folders.recent and not (typed or self._is_for_saving):
            choices.append(Choice("", "Clear the recent files", self._clear_recent))
        more = "There are more: type part of a name" if len(here) > MOST_LISTED else ""
        self.body = [each for each in (self._problem, problem or more) if each]
        return choices

    def _recent(self, sought: str) -> Iterator[tuple[str, str, str]]:
        paths = (path for path in self._folders.recent if sought in path.name.casefold())
        for path in islice(paths, MOST_LISTED if sought else MOST_RECENT):
            yield path.name, str(path), f"recent, in {on_one_line(path.parent.name)[:20]}"

    def _with_typed(
        self, found: list[tuple[str, str, str]], typed: str, name: str
    ) -> list[tuple[str, str, str]]:
        """Put the typed name in the list: first, unless it looks like part of another."""
        same = [each for each in found if each[1] in (typed, f"{typed}/")]
        others = [each for each in found if each not in same]
        if same:
            return same + others
        own = name, typed, "new"
        return [own, *others] if self._is_for_saving or Path(name).suffix else [*others, own]

    def _choose(self, path: str) -> None:
        if not _split(path)[1]:
            self._go_into(path)
        elif os.path.isdir(os.path.expanduser(path)):  # noqa: PTH111, PTH112 (they never raise)
            self._go_into(f"{path}/")
        else:
            self._answer(path)

    def _go_into(self, folder: str) -> None:
        self._given_folder = folder if self._is_for_saving else ""
        self._put(folder + self._proposed)
        self.field.select(len(folder), len(self.field.text))
        self._notices.ask(self)

    def _complete(self) -> None:
        """Go as far as all the names that start so agree; or else take the highlighted one."""
        typed = self.field.text
        folder, name = _split(typed)
        entries = self._folders.listing(folder).entries if name else []
        begun = [each.name for each in entries if each.name.startswith(name)]
        agreed = folder + os.path.commonprefix(begun)  # noqa: RUF071 (by letters, on purpose)
        others = [path for path in self._completions[self.highlighted :] if path != typed]
        if len(agreed) > len(typed) and not self.follows:
            self._put(agreed)
        elif others:
            self._put(others[0])

    def _put(self, text: str) -> None:
        self.field.replace(0, len(self.field.text), text)
        self._search()

    def _clear_recent(self) -> None:
        clear_recent_files()
        self._folders.recent = []
        self._search()
        self._notices.ask(self)

    def _follow_folders(self) -> None:
        """Show what has been read. What the user has moved to stays highlighted."""
        moved_to = self._completions[self.highlighted :][:1] if self.highlighted else []
        self._search()
        if moved_to and moved_to[0] in self._completions:
            self.highlighted = self._completions.index(moved_to[0])


def _split(path: str) -> tuple[str, str]:
    """A typed path's folder, with its last slash, and the rest."""
    folder = _FOLDER.match(path)
    assert folder  # it may match nothing
    return folder[0], path[folder.end() :]


def _parent(folder: str) -> str:
    parent = os.path.normpath(os.path.expanduser(folder) + os.pardir)  # noqa: PTH111
    return "" if parent == os.curdir else parent.rstrip(os.sep) + os.sep


def _matches(entries: list[Listed], sought: str) -> Iterator[Listed]:
    """Those that start with some letters, and then those that have them. A dot shows the hidden."""
    begun = (each for each in entries if each.folded.startswith(sought))
    within = (each for each in entries if sought and each.folded.find(sought) > 0)
    return (each for each in chain(begun, within) if sought[:1] == "." or each.name[0] != ".")
