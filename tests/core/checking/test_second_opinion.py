"""Neural mode's say in the check."""

import asyncio

import pytest

from core.large_model.clients import BackgroundClient
from core.prediction.methods import Method
from core.proofreader import Proofreader
from core.session import Session
from core.user.settings import Settings
from core.workspace import Workspace
from tests.support import eventually, keys
from tui.editor.editor import Editor
from tui.lsp import proofing
from tui.lsp.document import ServedDocument
from tui.lsp.language_ids import served_markup
from tui.screen.files.text_file import TextFile

TEXT = "My password is zorblat99, you know. We went to the hospitle. Then we went to there house."


class Opinionated(BackgroundClient):
    """Stands in for the model, which thinks that whatever is written is right."""

    def __init__(self, model):
        super().__init__(model.folder.path)
        self.is_ready, self.asked = True, []

    def ask_when_free(self, request):
        self.asked.append(request.question())
        request.deliver(-12.0)


@pytest.fixture
def session(english):
    return Session(Workspace(english, Method("neural"), large_model=Opinionated(english)))


def marked(proofreader, **options):
    return [each.written for each in proofreader.doubts(TEXT, 0, len(TEXT), **options)]


def test_it_judges_only_real_words_and_is_waited_for_only_if_it_may_be(session):
    proofreader, asked = Proofreader(session), session.workspace.large_model.asked
    assert (marked(proofreader), asked) == (["hospitle", "there"], [])
    assert marked(proofreader, may_wait=True) == marked(proofreader) == ["hospitle"]
    assert asked[-1][1:] == ("there house.", "their house.")
    assert asked[-1].lead.startswith("My password is X")


def test_it_has_no_say_once_neural_mode_is_off(session):
    proofreader = Proofreader(session)
    marked(proofreader, may_wait=True)
    session.change_policy(paused=frozenset(["neural"]))
    assert marked(proofreader, may_wait=True) == ["hospitle", "there"]


def test_a_model_that_never_answers_holds_nothing_up_for_good(session, monkeypatch):
    monkeypatch.setattr(Opinionated, "ask_when_free", lambda *_: None)
    monkeypatch.setattr("core.checking.second_opinion.LONGEST_WAIT", 0)
    assert marked(Proofreader(session), may_wait=True) == ["hospitle", "there"]


def test_the_editor_underlines_by_it_after_a_longer_pause(session, monkeypatch):
    monkeypatch.setattr("tui.screen.underliner.PAUSE_SECONDS", 0)
    monkeypatch.setattr("tui.screen.underliner.LONG_PAUSE_SECONDS", 0)
    editor, counts = Editor(session, TextFile(), Settings()), []
    keys(editor, TEXT)

    def underline():
        return editor.document.underliner.underlined(0, len(TEXT), redraw)

    def redraw():
        counts.append(len(underline()))

    underline()
    eventually(lambda: counts == [2, 1])
    editor.close()


def test_the_server_publishes_without_it_first(session, monkeypatch):
    monkeypatch.setattr(proofing, "PAUSE_SECONDS", 0)
    monkeypatch.setattr(proofing, "LONG_PAUSE_SECONDS", 0)
    document, counts = (
        ServedDocument(session, TEXT, None, served_markup("text", None), "utf-16"),
        [],
    )
    asyncio.run(proofing.check(document, lambda found: counts.append(len(found))))
    assert counts == [2, 1]
