"""What each key does to one document's text."""

from pathlib import Path

from core.editing import commit_messages, line_breaks, reflow
from core.editing.place import Edit, Place
from core.editing.spacing import spacer_for
from core.session import Session
from core.suggestion import Suggestion


class EditPlanner:
    """Returns the `Edit` for a key, by the session's language and policy. It changes nothing."""

    def __init__(self, session: Session, path: Path | None = None) -> None:
        self._session = session
        self._is_commit = commit_messages.is_commit_message(path)

    def type(self, place: Place, character: str) -> Edit:
        """Type a character, and move the automatic space to where it now belongs."""
        undoubled = line_breaks.drop_doubled_bullet(place) if character == " " else None
        return undoubled or spacer_for(self._session.model).type(place, character)

    def take(self, place: Place, suggestion: Suggestion) -> Edit:
        """Write a suggestion in place of the letters typed."""
        policy = self._session.policy
        return spacer_for(self._session.model).take(place, suggestion, policy.automatic_space)

    def break_line(self, place: Place, newline: str = "\n") -> Edit:
        """Press Enter."""
        return line_breaks.break_line(place, newline)

    def wrap(self, place: Place, newline: str = "\n") -> Edit | None:
        """Break a commit message's line, if typing or taking has made it too long."""
        return commit_messages.wrap_line(place, newline) if self._is_commit else None

    def reflow(self, place: Place, newline: str = "\n") -> Edit:
        """Fill the lines of the paragraph at the cursor again."""
        if self._is_commit:
            width = commit_messages.COMMIT_WIDTH
        else:
            policy = self._session.policy
            width = policy.reflow_width or reflow.own_width(place.text)
        return reflow.reflow_paragraph(place, width, newline)
