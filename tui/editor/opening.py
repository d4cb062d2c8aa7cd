"""Starting on another document, and offering back text that was never saved."""

from functools import partial
from pathlib import Path

from core.secrets.codes import Codes
from core.session import Session
from models.errors import ForewordError
from tui.editor.saving import Saver, typed_path
from tui.screen.dialog import Choice, Dialog, Prompt
from tui.screen.files import claims
from tui.screen.files.leftovers import clear_leftovers, spare_copies
from tui.screen.files.recovery import Orphan, find_orphans
from tui.screen.files.text_file import TextFile, open_file
from tui.screen.notices import Notices
from tui.screen.open_document import OpenDocument


class Opener:
    def __init__(
        self, document: OpenDocument, notices: Notices, saver: Saver, session: Session
    ) -> None:
        self._document, self._notices, self._leave = document, notices, saver.leave
        self._session = session

    def new(self) -> None:
        self._leave(partial(self._load, None))

    def open(self) -> None:
        prompt = Prompt("Open", lambda name: self._load(typed_path(name)))
        self._leave(partial(self._notices.ask, prompt))

    def offer_recovery(self) -> None:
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
        orphans, problems = find_orphans()
        if not orphans:
            raise ForewordError(next(iter(problems), "No text was left unsaved"))
        choices = [
            Choice(
                str(number) * (number < 10),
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

    def _load(self, path: Path | None) -> None:
        self._document.load(open_file(path))
        self.offer_recovery()

    def _restore(self, orphan: Orphan) -> None:
        file, rescue = self._document.file, orphan.rescue
        self._document.buffer.become(rescue.text, rescue.cursor)
        # With the old digest, a save asks first if the file has changed in the meantime.
        file.encoding, file.has_bom, file.digest = rescue.encoding, rescue.has_bom, rescue.digest
        self._document.supersede(orphan.file)

    def _excerpt(self, orphan: Orphan) -> str:
        engine = self._session.workspace.engine(self._session.model.language.code)
        return orphan.excerpt(engine.redactor, Codes(engine.model.language))

    def _offer(self, orphan: Orphan) -> Dialog:
        def discard() -> None:
            orphan.file.unlink(missing_ok=True)
            self.offer_recovery()

        name, excerpt = self._document.file.name, self._excerpt(orphan)
        found = f"{name} was left unsaved on {orphan.when}, at: {excerpt}"
        # No letter discards: the writer may have started typing without looking up.
        choices = [
            Choice("enter", "Restore", partial(self._restore, orphan)),
            Choice("delete", "Discard", discard),
        ]
        return Dialog("Unsaved text was found", [found, "Esc keeps it for later."], choices)
