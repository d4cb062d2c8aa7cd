"""Starting on another document, and offering back text that was never saved."""

from functools import partial
from pathlib import Path

from core.secrets.codes import Codes
from core.session import Session
from models.errors import ForewordError
from tui.editor.file_document import FileDocument
from tui.editor.saving import Saver, typed_path
from tui.screen.dialog import Choice, Dialog
from tui.screen.files import claims
from tui.screen.files.leftovers import clear_leftovers, spare_copies
from tui.screen.files.recovery import Orphan, find_orphans
from tui.screen.files.text_file import TextFile, open_file
from tui.screen.notices import Notices


class Opener:
    """Puts another text in the editor, once the open one is saved or discarded."""

    def __init__(
        self, document: FileDocument, notices: Notices, saver: Saver, session: Session
    ) -> None:
        self._document = document
        self._notices = notices
        self._leave = saver.leave
        self._session = session

    def new(self) -> None:
        """Start an empty document."""
        self._leave(partial(self._load, None))

    def open(self) -> None:
        """Ask for a file, and open it."""
        self._leave(self._ask_for_file)

    def offer_recovery(self) -> None:
        """Offer back any text that was left unsaved in the open file, or tell of other text."""
        file, notices = self._document.file, self._notices
        clear_leftovers(file.path)
        live, files = claims.survey(file.path)
        if file.path and live > 1:
            notices.tell(f"{file.name} is also open in another Foreword")
        elif not notices.message and set(claims.abandoned()) - set(files):
            notices.tell("Text was left unsaved in another document: Esc 8 lists it")
        orphans, problems = find_orphans(files)
        for problem in problems:
            notices.tell(problem)
        for orphan in [*spare_copies(file), *orphans]:
            if orphan.rescue.text != file.saved_text:
                notices.ask(self._offer(orphan))
                return
            orphan.file.unlink(missing_ok=True)

    def choose_rescue(self) -> None:
        """List all text that was left unsaved, to restore one."""
        orphans, problems = find_orphans()
        if not orphans:
            raise ForewordError(next(iter(problems), "No text was left unsaved"))
        choices = [
            Choice(
                str(number) if number < 10 else "",
                f"{Path(each.name).name}, {each.when}: {self._excerpt(each)}",
                partial(self._leave, partial(self.open_rescue, each)),
            )
            for number, each in enumerate(orphans, 1)
        ]
        self._notices.ask(Dialog("Restore unsaved text", problems, choices, is_list=True))

    def open_rescue(self, orphan: Orphan) -> None:
        """Go to a rescue's own document, if that can still be opened, and restore it there."""
        path = orphan.rescue.path
        try:
            file = open_file(Path(path) if path and Path(path).is_absolute() else None)
        except (ForewordError, OSError):
            file = TextFile()
        self._notices.clear()
        self._document.load(file)
        self._restore(orphan)

    def _ask_for_file(self) -> None:
        from tui.editor.file_chooser import FileChooser  # no start needs it

        def answer(name: str) -> None:
            self._load(typed_path(name))

        self._notices.ask(FileChooser("Open", answer, self._notices))

    def _load(self, path: Path | None) -> None:
        self._document.load(open_file(path))
        self.offer_recovery()

    def _restore(self, orphan: Orphan) -> None:
        document, rescue = self._document, orphan.rescue
        document.file.rebase(encoding=rescue.encoding, has_bom=rescue.has_bom, digest=rescue.digest)
        document.rescuer.restore(orphan)

    def _excerpt(self, orphan: Orphan) -> str:
        workspace, language = self._session.workspace, self._session.model.language
        return orphan.excerpt(workspace.engine(language.code).redactor, Codes(language))

    def _offer(self, orphan: Orphan) -> Dialog:
        def discard() -> None:
            orphan.file.unlink(missing_ok=True)
            self.offer_recovery()

        file = self._document.file
        found = f"{file.name} was left unsaved on {orphan.when}, at: {self._excerpt(orphan)}"
        # No letter discards: the writer may have started typing without looking up.
        choices = [
            Choice("enter", "Restore", partial(self._restore, orphan)),
            Choice("delete", "Discard", discard),
        ]
        return Dialog("Unsaved text was found", [found, "Esc keeps it for later."], choices)
