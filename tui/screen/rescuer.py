"""What a document's rescue copy holds, and when it goes."""

from collections.abc import Callable
from pathlib import Path

from core.learning.origins import PRIVATE, without_private
from tui.screen.files.recovery import Orphan, Rescue
from tui.screen.files.rescue_writer import RescueWriter
from tui.screen.files.text_file import TextFile
from tui.screen.private_mode import PrivateMode
from tui.screen.text.buffer import Buffer


class Rescuer:
    """Keeps a copy of one text's unsaved changes on disk, without what is private.

    `redact` has the last word on what the copy holds.
    """

    def __init__(
        self,
        file: TextFile,
        buffer: Buffer,
        privacy: PrivateMode,
        writer: RescueWriter,
        redact: Callable[[str], str],
    ) -> None:
        self._file = file
        self._buffer = buffer
        self._privacy = privacy
        self.writer = writer
        self._redact = redact
        self._restored_from: list[Path] = []
        self._version = buffer.version

    @property
    def is_failing(self) -> bool:
        return self.writer.is_failing

    @property
    def is_claimed(self) -> bool:
        return self.writer.is_claimed

    def unsaved_text(self) -> str:
        """The text that may be rescued: all but what was written in private mode."""
        if self._privacy.is_on:
            return ""
        return self._redact(without_private(self._buffer.text, self._buffer.origins))

    def notice_change(self) -> bool:
        """Have the copy follow the text soon, and say whether that had changed."""
        if self._buffer.version == self._version:
            return False
        self._update()
        return True

    def flush(self) -> bool:
        """Write the copy now, and say whether it holds the whole text. Any thread may."""
        self._update()
        is_written = self.writer.flush()
        return is_written and not self._privacy.is_on and PRIVATE not in self._buffer.origins

    def restore(self, orphan: Orphan) -> None:
        """Bring back a rescued text. Its file is deleted once that is no longer the only copy."""
        self._buffer.become(orphan.rescue.text, orphan.rescue.cursor)
        if self.flush():
            orphan.file.unlink(missing_ok=True)
        else:
            self._restored_from.append(orphan.file)

    def discard(self) -> None:
        """Delete the copy and give up the claim, since the text has been saved or discarded."""
        while self._restored_from:
            self._restored_from.pop().unlink(missing_ok=True)
        self.writer.keep(None)
        self.writer.close()

    def close(self) -> bool:
        """Leave the copy for the next start, and say whether it could be written."""
        self._update()
        return self.writer.close()

    def _update(self) -> None:
        file, buffer = self._file, self._buffer
        text = self.unsaved_text()
        path = str(file.path.absolute()) if file.path else None
        cursor = buffer.cursor if text is buffer.text else len(text)
        rescue = Rescue(text, cursor, path, file.encoding, file.has_bom, file.digest)
        self.writer.keep(None if self._privacy.is_on or text == file.saved_text else rescue)
        self._version = buffer.version
