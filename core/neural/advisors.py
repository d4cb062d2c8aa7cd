"""Two ways to ask the neural model: wait for it, or let a process of its own answer later."""

import pickle
import subprocess
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from core.neural import processes
from core.neural.inbox import Deliver
from core.neural.installation import is_installed, require_libraries
from core.user import places
from models.errors import ForewordError
from models.model import Model
from models.neural.questions import Opinion, PhraseQuestion, Question

if TYPE_CHECKING:
    from models.neural.words import WordModel

Asked = Question | PhraseQuestion
Answer = Opinion | list[str]


class Advisor(Protocol):
    def ask(self, question: Callable[[], Asked], deliver: Deliver) -> None:
        """Call `deliver` with the answer: now, later, or never if a newer question comes first."""


def open_word_model(model: Model) -> "WordModel":
    require_libraries()
    if not is_installed():
        raise ForewordError("no neural model is installed: run `foreword neural install`")
    from models.neural.words import WordModel

    return WordModel(places.neural_folder(), model.vocabulary)


def answer(words: "WordModel", question: Asked) -> Answer:
    if isinstance(question, Question):
        return words.opinion(question)
    phrase = []
    for word, chance in words.continuation(question.text, question.preamble):
        if chance < question.least_chance:
            break
        phrase += [word] if word else []
    return phrase


class WaitingAdvisor:
    """For the commands, whose answers must be repeatable."""

    def __init__(self, model: Model) -> None:
        self.words = open_word_model(model)

    def ask(self, question: Callable[[], Asked], deliver: Deliver) -> None:
        deliver(answer(self.words, question()))


class BackgroundAdvisor:
    """For the editor. In a process of its own the model can neither hold up a key nor crash it."""

    def __init__(self, model_path: Path) -> None:
        self.on_ready: Callable[[], object] = lambda: None  # both are called from a thread
        self.on_failure: Callable[[str], object] = lambda _: None
        self.is_ready = self.has_failed = False
        self.model_path = model_path
        self._process: subprocess.Popen[bytes] | None = None
        self._waiting: list[tuple[Callable[[], Asked], Deliver]] = []  # at most the newest
        self._wake = threading.Event()
        self._is_started = self._is_closed = False

    def start(self) -> None:
        """Unless it is running. After a failure, this tries again."""
        if not self._is_started:
            self._is_started, self.has_failed = True, False
            threading.Thread(target=self._relay, daemon=True).start()

    def ask(self, question: Callable[[], Asked], deliver: Deliver) -> None:
        self._waiting[:] = [(question, deliver)]
        self._wake.set()

    def close(self) -> None:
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
            self.on_failure(f"Going on without neural mode: {failure}")

    def _converse(self, process: subprocess.Popen[bytes]) -> str:
        assert process.stdin and process.stdout
        if problem := pickle.load(process.stdout):
            return str(problem)
        self.is_ready = True
        self.on_ready()
        while self._wake.wait() and not self._is_closed:
            self._wake.clear()
            if self._waiting:
                question, deliver = self._waiting.pop()
                pickle.dump(question(), process.stdin)
                process.stdin.flush()
                deliver(pickle.load(process.stdout))
        return ""
