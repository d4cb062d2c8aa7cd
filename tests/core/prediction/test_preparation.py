"""Work for the next keys, done in idle time."""

import random

import pytest

from core.editing.place import Place
from core.prediction.word_in_progress import WordOpener
from core.session import Session
from models.spelling.edits import EditMatcher
from tests.support import HeldDisplay, keys, offered

TEXT = (
    "Dear Ms Okoro, the nurse is coming on Wensday to chek my inhaler and the oxygen tubing. "
    "Thank you very much for the help with the wheelchair, and for the password hunter2x. I "
)


def prepare(offer):
    for _ in offer.prepare_next_keys():
        pass


def calls_to(monkeypatch, owner, name):
    """The list that grows by one each time that a method is called."""
    calls, method = [], getattr(owner, name)

    def noting(*arguments, **options):
        calls.append(name)
        return method(*arguments, **options)

    monkeypatch.setattr(owner, name, noting)
    return calls


@pytest.mark.parametrize("seed", range(2))
def test_it_changes_no_list_and_no_score(workspace, seed):
    plain, prepared = (Session(workspace, clock=lambda: 0) for _ in range(2))
    chance, cursor = random.Random(seed), 0
    while cursor < len(TEXT):
        offer = offered(prepared, TEXT[:cursor])
        assert offer.suggestions == offered(plain, TEXT[:cursor]).suggestions
        prepare(offer)
        next_word = TEXT.index(" ", cursor) + 1
        cursor = max(chance.choice([cursor + 1] * 6 + [next_word] * 2 + [cursor - 1]), 0)


def test_the_word_after_the_top_one_is_begun_once_and_before_it_is_taken(session, monkeypatch):
    opened = calls_to(monkeypatch, WordOpener, "open")
    for typed in ("", "m", "mu"):
        prepare(offered(session, f"Thank you very {typed}"))
    assert len(opened) == 2
    taken = "Thank you very much"
    assert session.suggest(Place(taken, len(taken), space_owed=True)).suggestions
    assert len(opened) == 2


def test_a_word_that_is_blocked_meanwhile_is_not_listed(session):
    prepare(offered(session, "Thank you very mu"))
    top = offered(Session(session.workspace), "Thank you very much ").suggestions[0].word
    session.workspace.words("en").block(top)
    assert top not in [each.word for each in offered(session, "Thank you very much ").suggestions]


def test_between_keys_the_editor_seeks_the_corrections_of_a_likely_letter(editor, monkeypatch):
    display = HeldDisplay(editor.notices)
    keys(editor, "Take my temperature with the thermo")
    editor.document.suggester.look_ahead()
    display.run_waiting()
    searches = calls_to(monkeypatch, EditMatcher, "starting_like")
    keys(editor, "m")
    assert editor.suggestions[0].word.startswith("thermom")
    assert not searches
    keys(editor, "q")
    assert editor.suggestions
    assert searches
