"""Two ways to ask the neural model: wait for it, or let a process of its own answer later."""

import pickle
import subprocess
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from core.large_model import processes
from core.large_model.inbox import Deliver
from core.large_model.installation import is_installed, require_libraries
from core.user import places
from models.errors import ForewordError
from models.large_model.questions import Question, WordQuestion
from models.model import Model
from models.network import NextWord

if TYPE_CHECKING:
    from models.large_model.network import LargeNetwork

Answer = NextWord | list[str]


class LargeModelClient(Protocol):
    """A way to ask the large model."""

    def ask(self, question: Callable[[], Question], deliver: Deliver) -> None:
        """Call `deliver` with the answer: now, later, or never if a newer question comes first."""


def open_large_network(model: Model) -> "LargeNetwork":
    """Load the installed model, or raise an error that says what is missing."""
    require_libraries()
    if not is_installed():
        raise ForewordError("no neural model is installed: run `foreword neural install`")
    from models.large_model.network import LargeNetwork

    return LargeNetwork(places.neural_folder(), model.vocabulary)


def answer(network: "LargeNetwork", question: Question) -> Answer:
    """Run the network for one question."""
    state = network.read(question.text, preamble=question.preamble)
    if isinstance(question, WordQuestion):
        return state.next_word(question.prior)
    return [each.word for each in state.continuation(question.least_probability)]


class BlockingClient:
    """Waits for each answer. It is for the commands, whose answers must be repeatable."""

    def __init__(self, model: Model) -> None:
        self._network = open_large_network(model)
        self._running = threading.Lock()

    def ask(self, question: Callable[[], Question], deliver: Deliver) -> None:
        with self._running:
            answered = answer(self._network, question())
        deliver(answered)


class BackgroundClient:
    """Answers later, from a process of its own, which can neither hold up a key nor crash us."""

    def __init__(self, model_path: Path) -> None:
        self._on_ready: Callable[[], object] = lambda: None
        self._on_failure: Callable[[str], object] = lambda _: None
        self.is_ready = self.has_failed = False
        self.model_path = model_path
        self._process: subprocess.Popen[bytes] | None = None
        self._waiting: list[tuple[Callable[[], Question], Deliver]] = []  # at most the newest
        self._wake = threading.Event()
        self._is_started = self._is_closed = False

    def listen(
        self, on_failure: Callable[[str], object], on_ready: Callable[[], object] = lambda: None
    ) -> None:
        """Have functions called, from another thread, when the model fails or has loaded."""
        self._on_failure, self._on_ready = on_failure, on_ready

    def start(self) -> None:
        """Start the process, unless it is running. After a failure, this tries again."""
        if not self._is_started:
            self._is_started = True
            self.has_failed = False
            threading.Thread(target=self._relay, daemon=True).start()

    def ask(self, question: Callable[[], Question], deliver: Deliver) -> None:
        self._waiting[:] = [(question, deliver)]
        self._wake.set()

    def close(self) -> None:
        """End the process, with no report of a failure."""
        self._is_closed = True
        self._wake.set()
        if self._process:
            self._process.kill()

    def _relay(self) -> None:
        failure = "it stopped"
        with (
            suppress(OSError, EOFError, pickle.UnpicklingError),
            processes.start("worker", str(self.model_path)) as process,
        ):
            self._process = process
            failure = self._converse(process)
        self.is_ready = self._is_started = False
        if not self._is_closed:
            self.has_failed = True
            self._on_failure(f"Going on without neural mode: {failure}")

    def _converse(self, process: subprocess.Popen[bytes]) -> str:
        assert process.stdin and process.stdout
        if problem := pickle.load(process.stdout):
            return str(problem)
        self.is_ready = True
        self._on_ready()
        while self._wake.wait() and not self._is_closed:
            self._wake.clear()
            if self._waiting:
                question, deliver = self._waiting.pop()
                pickle.dump(question(), process.stdin)
                process.stdin.flush()
                deliver(pickle.load(process.stdout))
        return ""
