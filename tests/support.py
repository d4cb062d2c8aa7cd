"""Helpers that the tests share."""

import itertools
import os
import string
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
import pexpect
import pyte
import pytest

from core.editing.place import Place
from models.model import Model
from models.text.corpus import Document
from models.training.train import Recipe, train
from tui.screen.app import ScreenApp
from tui.screen.mode_stack import ModeStack

MAIN = str(Path(__file__).parent.parent / "main.py")
IMPORTABLE = {"PYTHONPATH": str(Path(MAIN).parent)}
WAIT_SECONDS = 20
BACKGROUND_SECONDS = 120  # the installer and the neural worker give way to all else that runs


def build(folder, texts, **recipe):
    documents = [text if isinstance(text, Document) else Document(text, "test") for text in texts]
    train(documents, folder, Recipe(**recipe))
    return Model(folder)


def made_up_words(first_letter):
    for letters in itertools.product(string.ascii_lowercase, repeat=3):
        yield first_letter + "".join(letters)


def run(*arguments, stdin=b"", **options):
    command = [sys.executable, MAIN, *map(str, arguments)]
    done = subprocess.run(command, input=stdin, capture_output=True, check=False, **options)
    return done.returncode, *(
        data.decode().replace("\r\n", "\n") for data in (done.stdout, done.stderr)
    )


def offered(session, before, n=5, after="", **options):
    return session.suggest(Place(before + after, len(before)), n, **options)


def listed(session, before, n=5, after=""):
    return [each.text for each in offered(session, before, n, after).suggestions]


def explained(session, before, n=5, **options):
    return offered(session, before, n, **options).explain()


def next_word(network, text):
    """An LSTM's probabilities, by row."""
    layers = network.layers
    odds = np.exp(layers.logits(network.read(text).query, np.arange(len(layers.ids))))
    return odds / odds.sum()


def store_of(session):
    return session.workspace.words(session.model.language.code).store


def stored(editor):
    """The learnt words and their uses, once all that is due has been written."""
    editor.session.workspace.writes.wait()
    store_of(editor.session).version()
    return {word: uses for word, uses, _ in store_of(editor.session).listing()}


def home_bytes(home, pattern="*"):
    while True:
        with suppress(FileNotFoundError):  # renamed or removed meanwhile, by a background write
            files = [file for file in home.rglob(pattern) if file.is_file()]
            return b"".join(file.read_bytes() for file in files).lower()


def rescued(home):
    """What a crash would leave to restore, which a copy that is still being written is not."""
    return home_bytes(home, "*.rescue")


def keys(editor, text):
    """Press keys: plain characters, or names in angle brackets such as <tab>."""
    for index, part in enumerate(text.replace(">", "<").split("<")):
        if index % 2:
            editor.press(part, None)
        else:
            for character in part:
                if character == "\n":
                    editor.press("enter", None)
                else:
                    editor.press(character, character)


def app_for(controller):
    """The app, with one mode open."""
    modes = ModeStack()
    modes.open(controller)
    return ScreenApp(modes)


def shown(app, name):
    """The text of one of an app's widgets."""
    return "\n".join("".join(span.text for span in line) for line in app.query_one(name).lines)


class HeldDisplay:
    """A display on which what is to run between keys waits for the test."""

    def __init__(self, notices):
        self.waiting = []
        self.rings = 0
        notices.attach(self)

    def redraw(self):
        pass

    def run_later(self, action):
        self.waiting.append(action)

    def run_in_steps(self, steps, is_wanted):
        def step():
            if is_wanted() and next(steps, None) is not None:
                self.waiting.append(step)

        self.waiting.append(step)

    def bell(self):
        self.rings += 1

    def run_waiting(self):
        while self.waiting:
            self.waiting.pop(0)()


def eventually(condition, seconds=WAIT_SECONDS, pause=0.02):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(pause)


class Terminal:
    """Foreword on a real pty, with the screen that its output draws."""

    def __init__(self, *arguments, command=(sys.executable, MAIN), cwd=None, env=None):
        self.screen = pyte.Screen(80, 24)
        self._stream = pyte.ByteStream(self.screen)
        self.output = b""
        environment = {**os.environ, "TERM": "xterm-256color", **(env or {})}
        self.child = pexpect.spawn(
            command[0],
            [*command[1:], *map(str, arguments)],
            cwd=cwd,
            env=environment,
            use_poll=True,
        )
        self.child.delaybeforesend = None

    @property
    def text(self):
        try:
            while True:
                data = self.child.read_nonblocking(1 << 16, timeout=0.01)
                self.output += data
                self._stream.feed(data)
        except (pexpect.TIMEOUT, pexpect.EOF):
            return "\n".join(self.screen.display)

    def wait_for(self, text, seconds=WAIT_SECONDS):
        try:
            eventually(lambda: text in self.text, seconds)
        except AssertionError:
            raise AssertionError(f"no {text!r} in:\n{self.text}") from None
        return self

    def send(self, data):
        self.child.send(data)
        return self

    def exit_status(self):
        eventually(lambda: self.text and not self.child.isalive())
        return self.child.exitstatus


posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files or users")


def is_private(path):
    """On Windows the profile's folder sees to that."""
    expected = 0o700 if path.is_dir() else 0o600
    return sys.platform == "win32" or path.stat().st_mode & 0o777 == expected


def install_program(folder, name, source):
    """A Python script that can be run by its name, if the folder is on the path."""
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(f"#!{sys.executable}\nimport os, subprocess, sys, time\n{source}")
    (folder / name).chmod(0o755)


def slow_voice(log, gate):
    """A speech command that logs a text's start, and its end once the `gate` file exists."""
    source = f"""import os, sys, time
text = sys.stdin.read().strip()
open({str(log)!r}, "a").write(f"begun {{text}}\\n")
while not os.path.exists({str(gate)!r}): time.sleep(0.01)
open({str(log)!r}, "a").write(f"heard {{text}}\\n")"""
    log.touch()
    return [sys.executable, "-c", source]


def logged(log, stage):
    lines = log.read_text().splitlines()
    return [line.partition(" ")[2] for line in lines if line.startswith(stage)]
