"""The editor's offer of the large model, against a mock of the hub."""

import shutil

import pytest

from core.large_model.clients import BackgroundClient
from core.policy import Policy
from core.prediction.methods import Method
from core.session import Session
from core.user.settings import Settings
from core.workspace import Workspace
from models.hub.files import Release
from models.large_model.releases import SMALL
from models.large_model.sizes import SIZES, Size
from tests.core.large_model.conftest import mock_hub, tiny
from tests.support import BACKGROUND_SECONDS, eventually, keys, run
from tui.editor.editor import Editor
from tui.screen import neural_mode
from tui.screen.files.text_file import TextFile
from tui.screen.mode_stack import ModeStack
from tui.talk.talk import Talk

__all__ = ["mock_hub", "tiny"]  # fixtures


@pytest.fixture
def start(english, monkeypatch):
    """Starts an editor that offers the mock's model."""
    monkeypatch.setitem(SIZES, "small", Size(Release("tiny/model", "abc", ()), 1, 1, 1, 1, ()))
    opened = []

    def start():
        workspace = Workspace(
            english, Method("neural"), large_model=BackgroundClient(english.folder.path)
        )
        session = Session(workspace, Policy(paused=neural_mode.NEURAL))
        opened.append(Editor(session, TextFile(), Settings()))
        return opened[-1]

    yield start
    for each in opened:
        each.close()


def test_the_offer_is_quiet_and_fetches_nothing_without_a_yes(terminal, mock_hub):
    editor = terminal().wait_for("Quit  Esc d Neural mode").send("d1y\r").wait_for("Ln 2")
    editor.send("\x1bd").wait_for("271 MB").wait_for("3.4 GB").wait_for("127.0.0.1")
    eventually(lambda: "Esc d Neural mode" not in editor.send("\r").wait_for("Tab Accept").text)
    assert "Esc d Neural mode" not in terminal("b.txt").wait_for("Tab Accept").text
    assert mock_hub.requests == []


def test_closing_the_question_is_no_answer(start):
    keys(start(), "<escape>d<escape>")
    assert start().neural.is_on_offer


def test_a_stray_enter_is_a_no(start, mock_hub):
    editor = start()
    keys(editor, "<escape>d<enter>")
    assert (editor.neural.mark, start().neural.is_on_offer) == ("", False)


def test_a_yes_downloads_while_typing_goes_on_and_switches_it_on(start, mock_hub, home):
    editor = start()
    keys(editor, "Hello <escape>d1there")
    assert (editor.buffer.text, editor.neural.mark) == ("Hello there", "Neural 0%")
    eventually(lambda: editor.neural.mark == "Neural", BACKGROUND_SECONDS)
    assert not (home / "download").exists()
    assert not start().neural.is_on_offer


def test_a_download_can_be_stopped_and_resumed(start, mock_hub, home):
    mock_hub.faults.add("stall")
    editor = start()
    keys(editor, "<escape>d1")
    eventually(
        lambda: editor.neural.mark != "Neural 0%" and list(home.rglob("*.safetensors")),
        BACKGROUND_SECONDS,
    )
    eventually(lambda: next(home.rglob("*.safetensors")).stat().st_size, BACKGROUND_SECONDS)
    keys(editor, "<escape>ds")
    assert (editor.neural.mark, (home / "neural").exists()) == ("", False)
    mock_hub.faults.clear()
    later = start()
    assert later.neural.is_on_offer
    keys(later, "<escape>d1")
    eventually(lambda: later.neural.mark == "Neural", BACKGROUND_SECONDS)
    assert mock_hub.requests[-1][1]["Range"] == "bytes=20000-"


@pytest.mark.parametrize(("fault", "cause"), [("refuse", "403"), ("break", "broke off")])
def test_a_failure_is_a_message_and_typing_goes_on(start, mock_hub, fault, cause):
    mock_hub.faults.add(fault)
    editor = start()
    keys(editor, "<escape>d1")
    eventually(lambda: cause in editor.notices.message, BACKGROUND_SECONDS)
    keys(editor, "Thank you very m<tab>")
    assert (editor.buffer.text, editor.neural.is_on) == ("Thank you very much", False)


def test_a_file_that_is_not_the_pinned_one_is_refused(terminal, mock_hub, home):
    terminal().send("\x1bd1").wait_for("No neural mode yet", BACKGROUND_SECONDS)
    assert SMALL.revision in mock_hub.requests[0][0]
    assert not (home / "neural").exists()


def test_a_damaged_model_can_be_fetched_again(start, mock_hub, tiny, home):
    (shutil.copytree(tiny[2], home / "neural") / "graph.weights").write_bytes(b"")
    editor = start()
    keys(editor, "<escape>d")
    eventually(lambda: "Going on without" in editor.notices.message, BACKGROUND_SECONDS)
    keys(editor, "<escape>d1")
    eventually(lambda: editor.neural.mark == "Neural", BACKGROUND_SECONDS)


def test_two_downloads_never_write_to_one_file(start, mock_hub, home):
    mock_hub.faults.add("stall")
    keys(start(), "<escape>d1")
    eventually(lambda: list(home.rglob("*.safetensors")), BACKGROUND_SECONDS)
    status, _, error = run("neural", "install", "tiny/model")
    assert (status, "another Foreword" in error) == (1, True)


@pytest.mark.parametrize("ends_in_talk", [False, True])
def test_a_download_outlasts_the_mode_that_began_it(start, mock_hub, ends_in_talk):
    editor, modes = start(), ModeStack()
    modes.open(editor)
    modes.open(Talk.over(editor))
    keys(modes.current, "<escape>d1<ctrl+q>")
    assert (modes.current, editor.neural.mark) == (editor, "Neural 0%")
    if ends_in_talk:
        modes.open(Talk.over(editor))
    eventually(lambda: editor.neural.mark == "Neural", BACKGROUND_SECONDS)
    if ends_in_talk:
        keys(modes.current, "<ctrl+q>")
    assert (editor.session.policy.paused, editor.neural.mark) == (frozenset(), "Neural")
