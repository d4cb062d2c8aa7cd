"""Two ways to ask the neural model: wait for it, or let a process of its own answer later."""

import pickle
import subprocess
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from core.large_model import installation
from core.large_model.agenda import Agenda, Request
from core.user import places, processes
from models.errors import ForewordError
from models.language import ENGLISH
from models.large_model.questions import NextWindow

if TYPE_CHECKING:
    from models.large_model.network import LargeNetwork


class LargeModelClient(Protocol):
    """A way to ask the large model."""

    languages: frozenset[str]  # the codes of those in which it is of use
    is_ready: bool

    def ask(self, request: Request) -> None:
        """Deliver an answer: now, later, or never if a newer question comes first."""

    def ask_ahead(self, word: object, requests: list[Request], window: NextWindow) -> None:
        """Deliver some less urgent answers, unless those for another `word` are asked for first.

        With any time that is left over, read the next window.
        """

    def ask_when_free(self, request: Request) -> None:
        """Deliver an answer once no other is wanted."""


def open_large_network() -> "LargeNetwork":
    """Load the installed model, or raise an error that says what is missing."""
    installation.require_libraries()
    if not installation.is_installed():
        raise ForewordError("no neural model is installed: run `foreword neural install`")
    from models.large_model.network import LargeNetwork

    return LargeNetwork(places.neural_folder())


class BlockingClient:
    """Waits for each answer. It is for the commands, whose answers must be repeatable."""

    is_ready = True

    def __init__(self) -> None:
        self._network = open_large_network()
        self.languages = installation.languages()
        self._running = threading.Lock()

    def ask(self, request: Request) -> None:
        with self._running:
            answer = self._network.answer(request.question())
        request.deliver(answer)

    def ask_ahead(self, word: object, requests: list[Request], window: NextWindow) -> None:
        """Answer at once. No time is ever left over."""
        for request in requests:
            self.ask(request)

    def ask_when_free(self, request: Request) -> None:
        self.ask(request)


@dataclass
class _Run:
    """One life of the model's process."""

    agenda: Agenda
    process: subprocess.Popen[bytes] | None = None


class BackgroundClient:
    """Answers later, from a process of its own, which can neither hold up a key nor crash us."""

    def __init__(self, model_path: Path) -> None:
        self._on_ready: Callable[[], object] = lambda: None
        self._on_failure: Callable[[str], object] = lambda _: None
        self.is_ready = self.has_failed = False
        self.model_path = model_path
        self.languages = frozenset([ENGLISH])
        self._agenda = Agenda()
        self._run: _Run | None = None

    def listen(
        self, on_failure: Callable[[str], object], on_ready: Callable[[], object] = lambda: None
    ) -> None:
        """Have functions called, from another thread, when the model fails or has loaded."""
        self._on_failure, self._on_ready = on_failure, on_ready

    def start(self) -> None:
        """Start the process, unless it is running. After a failure, this tries again."""
        if self._run is None:
            self.restart()

    def restart(self) -> None:
        """Start the process afresh, with the model that is installed now."""
        self.close()
        self.is_ready = self.has_failed = False
        self.languages = installation.languages()
        self._run = _Run(self._agenda)
        threading.Thread(target=self._relay, args=[self._run], daemon=True).start()

    def ask(self, request: Request) -> None:
        self._agenda.put_first(request)

    def ask_ahead(self, word: object, requests: list[Request], window: NextWindow) -> None:
        self._agenda.put_ahead(word, requests, window)

    def ask_when_free(self, request: Request) -> None:
        self._agenda.put_last(request)

    def close(self) -> None:
        """End the process, with no report of a failure."""
        run, self._run = self._run, None
        if run:
            self._agenda = Agenda()
            run.agenda.close()
            if run.process:
                run.process.kill()

    def _relay(self, run: _Run) -> None:
        failure = "it stopped"
        with (
            suppress(OSError, EOFError, pickle.UnpicklingError),
            processes.start("core.large_model.worker", str(self.model_path)) as run.process,
        ):
            failure = self._converse(run.process, run)
        if run is self._run:
            self._run = None
            self.is_ready, self.has_failed = False, True
            self._on_failure(f"Going on without neural mode: {failure}")

    def _converse(self, process: subprocess.Popen[bytes], run: _Run) -> str:
        assert process.stdin and process.stdout
        if problem := pickle.load(process.stdout):
            return str(problem)
        if run is self._run:
            self.is_ready = True
            self._on_ready()
        while request := run.agenda.take():
            pickle.dump(request.question(), process.stdin)
            process.stdin.flush()
            request.deliver(pickle.load(process.stdout))
        return ""
