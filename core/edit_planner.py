"""What each key does to one document's text."""

from pathlib import Path

from core.editing import lines, reflow
from core.editing.place import Edit, Place
from core.editing.spacing import spacer_for
from core.session import Session
from core.suggestion import Suggestion


class EditPlanner:
    """Returns the `Edit` for a key, by the session's language and policy. It changes nothing."""

    def __init__(self, session: Session, path: Path | None = None) -> None:
        self._session = session
        self._is_commit = lines.is_commit_message(path)

    def type(self, place: Place, character: str) -> Edit:
        """Type a character, and move the automatic space to where it now belongs."""
        undoubled = lines.without_doubled_bullet(place) if character == " " else None
        return undoubled or spacer_for(self._session.model).typing(place, character)

    def take(self, place: Place, suggestion: Suggestion) -> Edit:
        """Write a suggestion in place of the letters typed."""
        automatic_space = self._session.policy.automatic_space
        return spacer_for(self._session.model).taking(place, suggestion, automatic_space)

    def break_line(self, place: Place, newline: str = "\n") -> Edit:
        """Press Enter."""
        return lines.breaking(place, newline)

    def wrap(self, place: Place, newline: str = "\n") -> Edit | None:
        """Break a commit message's line, if typing or taking has made it too long."""
        return lines.wrapping_commit(place, newline) if self._is_commit else None

    def reflow(self, place: Place, newline: str = "\n") -> Edit:
        """Fill the lines of the paragraph at the cursor again."""
        width = lines.COMMIT_WIDTH if self._is_commit else self._session.policy.reflow_width
        return reflow.reflowing(place, width or reflow.own_width(place.text), newline)
