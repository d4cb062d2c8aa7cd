"""Installing a model in a process of its own, so that typing goes on and a cancel is instant."""

import pickle
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from core.large_model import installation
from core.user import processes
from core.user.system import give_way
from models.errors import ForewordError, describe


class Installer:
    """Runs one install, and follows its progress.

    Both callbacks come from a thread. `on_end` gets the problem, or "" if there was none.
    """

    def __init__(
        self,
        source: str,
        model: Path,
        on_progress: Callable[[], object],
        on_end: Callable[[str], object],
    ) -> None:
        self.percent = 0  # of the download; at 100 the model is being prepared
        self.is_running = True
        self._on_progress, self._on_end = on_progress, on_end
        self._process = processes.start("core.large_model.installer", source, str(model))
        threading.Thread(target=self._listen, daemon=True).start()

    def cancel(self) -> None:
        """Stop at once, without calling `on_end`. What has been downloaded stays."""
        self.is_running = False
        self._process.kill()

    def _listen(self) -> None:
        problem = "it stopped"
        with suppress(OSError, EOFError, pickle.UnpicklingError), self._process as process:
            assert process.stdout
            while isinstance(message := pickle.load(process.stdout), int):
                if message != self.percent:
                    self.percent = message
                    self._on_progress()
            problem = message
        if self.is_running:
            self.is_running = False
            self._on_end(problem)


def main(source: str, model: str) -> None:
    """Install a model, and tell the parent each percentage and then the outcome."""
    give_way()
    try:
        installation.install(source, Path(model), lambda n, of: processes.reply(100 * n // of))
        processes.reply("")
    except (ForewordError, OSError) as error:
        processes.reply(describe(error))


if __name__ == "__main__":
    main(*sys.argv[1:])
