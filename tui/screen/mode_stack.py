"""Which mode has the screen."""

from tui.screen.controller import Controller


class ModeStack:
    """The open modes. The last has the screen, and quitting the first ends the program."""

    def __init__(self) -> None:
        self._modes: list[Controller] = []

    @property
    def current(self) -> Controller:
        return self._modes[-1]

    def open(self, mode: Controller) -> None:
        """Give the screen to a mode, until it quits."""
        if self._modes:
            mode.when_quit(self._leave)
        self._modes.append(mode)
        mode.take_screen()

    def rescue(self) -> None:
        """Put the unsaved text of every open mode on disk. Any thread may call it."""
        for mode in list(self._modes):
            mode.rescue()

    def close(self) -> list[str]:
        """Close every mode, and return what became of any unsaved text."""
        fates = [mode.close() for mode in reversed(self._modes)]
        return [fate for fate in fates if fate]

    def _leave(self) -> None:
        left = self._modes.pop()
        left.close()
        mode = self.current
        mode.resume(left.session.policy)
        mode.take_screen()
        if left.ends_program:
            mode.handler("quit")()
