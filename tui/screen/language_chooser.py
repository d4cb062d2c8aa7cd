"""Choosing a language on the screen, and installing one while the user types on."""

import threading
from collections.abc import Callable
from functools import partial

from core.languages import installation
from core.languages.installation import Installed, what_is_installed
from core.translation import tr
from core.workspace import Workspace
from models.errors import ForewordError, describe
from models.language import Language, catalogue
from models.packed import packed_codes
from tui.screen.dialog import Choice, Dialog, Invitation
from tui.screen.menus import choice_keys
from tui.screen.notices import Notices


class LanguageChooser:
    """Asks which language to write in or to install, for whichever mode has the screen."""

    def __init__(self, workspace: Workspace, notices: Notices) -> None:
        self._workspace = workspace
        self._notices = notices
        self._on_installed: Callable[[str | None], object] = lambda _: None
        self._unpacking: threading.Thread | None = None
        self.mark = ""  # what the status line says while a model is unpacked

    @property
    def codes(self) -> list[str]:
        """Those of the installed languages."""
        return self._workspace.codes

    def when_installed(self, listener: Callable[[str | None], object]) -> None:
        """Call this function, and no earlier one, after an install: with the code, if it is new."""
        self._on_installed = listener

    def choose(self, use: Callable[[str | None], None], *, can_follow: bool) -> None:
        """Ask which language to write in. With `can_follow`, the text's own is a choice too."""
        if not self._workspace.has_several_languages:
            self._choose_to_install()
            return
        names: dict[str | None, str] = {None: tr("Follow the text")} if can_follow else {}
        names |= {code: _name(code) for code in sorted(self._workspace.codes)}
        keyed = zip(choice_keys(0 if can_follow else 1), names.items(), strict=False)
        choices = [Choice(key, name, partial(use, code)) for key, (code, name) in keyed]
        choices.append(Choice("+", tr("Install a language"), self._choose_to_install))
        self._notices.ask(Dialog(tr("Language"), choices=choices))

    def offer(self, pinned: str | None) -> None:
        """Offer a model that the user is likely to want, unless another question is open."""
        code = installation.code_to_offer()
        if code is None or self._notices.dialog or pinned not in (None, code):
            return
        is_new = what_is_installed(code) is Installed.NOTHING
        name = Language(code).name  # in English, beside the invitation in its own words
        title = f"Write in {name}?" if is_new else f"Better {name}?"
        body = [
            Language(code).facts["invitation"],
            f"Foreword comes with a model that predicts {name}."
            + (" It takes a moment." if is_new else " Your words and history are kept."),
        ]
        choices = [
            Choice("enter", tr("Install it"), partial(self.install, code)),
            Choice("escape", tr("No thanks"), partial(installation.decline, code)),
        ]
        self._notices.ask(Invitation(title, body, choices))

    def install(self, code: str, then: Callable[[], object] = lambda: None) -> None:
        """Unpack a model in the background, and `then` call a function, whatever came of it."""
        if self.mark:
            raise ForewordError(tr("Another language is being installed"))
        self._show_progress(code, 0)
        self._unpacking = threading.Thread(target=self._unpack, args=[code, then])
        self._unpacking.start()

    def wait(self) -> None:
        """Wait for a model that is being unpacked."""
        if self._unpacking:
            self._unpacking.join()

    def _choose_to_install(self) -> None:
        codes = sorted(packed_codes(), key=_name)
        choices = [  # each language keeps its key, whatever is installed
            Choice(key, _label(code, found), partial(self._confirm, code, found))
            for key, code in zip(choice_keys(1), codes, strict=False)
            if (found := what_is_installed(code)) is not Installed.CURRENT
            or code not in self._workspace.codes
        ]
        self._notices.ask(
            Dialog(
                tr("Install a language"),
                [tr("For other languages, see `foreword language list`.")],
                choices,
            )
        )

    def _confirm(self, code: str, found: Installed) -> None:
        if not found.may_be_users:
            self.install(code)
            return
        choices = [
            Choice("k", tr("Keep mine"), lambda: None),
            Choice("d", tr("Delete it, and install Foreword's"), partial(self.install, code)),
        ]
        title = f"{_name(code)} has a model that you may have trained"
        self._notices.ask(Dialog(title, choices=choices))

    def _unpack(self, code: str, then: Callable[[], object]) -> None:
        try:
            installation.install(code, partial(self._show_progress, code))
        except (ForewordError, OSError) as error:
            self.mark = ""
            self._notices.tell(f"{_name(code)} was not installed: {describe(error)}")
        else:
            self._notices.later(partial(self._finish, code))
        self._notices.later(then)

    def _show_progress(self, code: str, share: float) -> None:
        self.mark = f"{_name(code)} {share:.0%}"
        self._notices.redraw()

    def _finish(self, code: str) -> None:
        self.mark = ""
        is_new = code not in self._workspace.codes
        self._workspace.take_in(code)
        self._on_installed(code if is_new else None)
        self._notices.tell(tr("{language} is installed", language=_name(code)))


def _name(code: str) -> str:
    return tr(catalogue()["known"][code]["name"])


def _label(code: str, found: Installed) -> str:
    is_bettered = found in (Installed.WORD_LIST, Installed.EARLIER)
    return tr("Better {language}", language=_name(code)) if is_bettered else _name(code)
