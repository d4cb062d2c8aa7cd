"""Private mode, in which nothing is learnt and no rescue copy is kept."""

from core.session import Session


class PrivateMode:
    """Switches a session's private mode, and knows whether the user or a file asked for it."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._is_for_file = False  # and not by the user's own choice

    @property
    def is_on(self) -> bool:
        return self._session.policy.private

    def toggle(self) -> None:
        """Begin or end it, by the user's own choice."""
        self._is_for_file = False
        self._switch(not self.is_on)

    def carry_over(self, is_on: bool) -> None:
        """Take on the choice that was made in another mode. A file of secrets stays private."""
        self._switch(is_on or self._is_for_file)

    def begin_for_file(self) -> None:
        """Begin it because the open file holds secrets."""
        if not self.is_on:
            self._is_for_file = True
            self._switch(True)

    def end_for_file(self) -> None:
        """End it, if only the file that is being left had begun it."""
        if self._is_for_file:
            self._is_for_file = False
            self._switch(False)

    def _switch(self, is_on: bool) -> None:
        self._session.change_policy(private=is_on)
