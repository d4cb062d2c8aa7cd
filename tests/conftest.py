import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the program sets it, before NumPy loads
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or every command would be compiled afresh

import sys

import pytest
from hypothesis import settings

from core.learning.store import WordStore
from core.policy import OffenceLevel
from core.prediction.methods import Method
from core.session import Session
from core.speech.queue import SpeechQueue
from core.translation import use_language
from core.user.settings import Settings
from core.workspace import Workspace
from models.model import Model
from tests.support import Terminal
from tui.editor.editor import Editor
from tui.screen.files.text_file import open_file
from tui.talk.talk import Talk

collect_ignore = []
if sys.platform == "win32":
    collect_ignore.append("tui/terminal/test_pty.py")
try:
    import tokenizers  # noqa: F401
except ImportError:  # as on an Intel Mac, or under Wine
    collect_ignore += ["core/large_model", "tui/screen/test_neural_offer.py"]
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("FOREWORD_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")  # on Windows, a pipe's is another
    monkeypatch.setenv("LC_ALL", "C.UTF-8")  # the locale chooses between spellings
    clipboard = [""]  # never the clipboard of whoever runs the tests
    monkeypatch.setattr("pyperclip.copy", clipboard.append)
    monkeypatch.setattr("pyperclip.paste", lambda: clipboard[-1])
    monkeypatch.setattr("core.speech.system_voice._installed", tuple)  # nor their loudspeaker
    monkeypatch.setattr("core.speech.alarm.Alarm.sound", lambda _: None)
    use_language("en")
    return tmp_path / "home"


@pytest.fixture(scope="session")
def english():
    return Model()


@pytest.fixture
def workspace(english, home):
    return Workspace(english, Method(), lambda _: WordStore(home / "words.sqlite", writable=True))


@pytest.fixture
def session(workspace):
    return Session(workspace)


@pytest.fixture
def open_editor(workspace):
    opened = []

    def start(path=None, **entries):
        settings = Settings(**entries)
        session = Session(workspace, settings.policy(OffenceLevel.SAFE, is_watched=True))
        opened.append(Editor(session, open_file(path), settings))
        return opened[-1]

    yield start
    for each in opened:
        each.close()


@pytest.fixture
def editor(open_editor):
    return open_editor()


@pytest.fixture
def heard(monkeypatch):
    said = []
    monkeypatch.setattr(SpeechQueue, "add", lambda _, utterance: said.append(utterance.text))
    return said


@pytest.fixture
def terminal(tmp_path):
    if sys.platform == "win32":
        pytest.skip("needs a pty")
    started = []

    def start(*arguments, ready="Safe o", **options):
        started.append(Terminal(*arguments, cwd=tmp_path, **options))
        return started[-1].wait_for(ready)

    yield start
    for each in started:
        each.child.close(force=True)


@pytest.fixture
def open_talk(workspace):
    opened = []

    def start(**entries):
        workspace.writes.wait()
        settings = Settings(**entries)
        opened.append(Talk(Session(workspace, settings.policy(OffenceLevel.SAFE)), settings))
        return opened[-1]

    yield start
    for each in opened:
        each.close()


@pytest.fixture
def talk(open_talk, heard):
    return open_talk()
