"""Walking through the doubts, and reading aloud from the cursor."""

import pytest

from core.speech.queue import SpeechQueue
from core.speech.utterance import Delivery
from tests.support import keys, stored
from tui.screen.dialog_keys import dialog_rows

TEXT = "My freind came. We saw the the hospitle. They lost there jobs."
MENDED = "My friend came. We saw the hospital. They lost their jobs."
BEGIN, READ = "<escape>\\", "<escape>`"


@pytest.fixture
def open_text(open_editor, tmp_path):
    def start(text, name="a.txt", **settings):
        (tmp_path / name).write_text(text)
        return open_editor(tmp_path / name, **settings)

    return start


@pytest.mark.parametrize("cursor", [0, 5, 20, 35, len(TEXT)])
def test_each_doubt_is_asked_about_once_wherever_the_walk_begins(open_text, cursor):
    editor = open_text(TEXT)
    editor.buffer.move(cursor)
    keys(editor, BEGIN + "1<tab><f1><enter>")
    assert (editor.buffer.text, editor.notices.dialog) == (MENDED, None)
    assert editor.notices.message == "No more doubts. You made 4 changes"


def test_the_cursor_returns_to_where_it_was(open_text):
    editor = open_text("It was wierd, and the the end. Hello there")
    keys(editor, f"<end>{BEGIN}11!")
    assert editor.buffer.text == "It was weird, and the end. Hello there!"


def test_an_ignored_word_is_passed_over_only_in_that_place(open_text):
    editor = open_text("My freind came. Later on my freind went home.")
    keys(editor, BEGIN + "i<escape><ctrl+home>" + BEGIN + "1")
    assert editor.buffer.text == "My freind came. Later on my friend went home."
    assert editor.notices.dialog is None


def test_a_key_after_leaving_the_walk_replaces_no_word(open_text):
    editor = open_text(TEXT)
    keys(editor, BEGIN + READ)
    assert editor.buffer.text.startswith("My freind")


def test_an_added_word_is_never_asked_about_again(open_text):
    editor = open_text("My freind came. Later on my freind went home.")
    keys(editor, BEGIN + "a")
    assert (editor.notices.dialog, "freind" in stored(editor)) == (None, True)


def test_a_common_word_cannot_be_added_which_would_hide_it_for_good(open_text):
    editor = open_text("I do not know if they lost there jobs.")
    keys(editor, BEGIN)
    labels = [each.label for each in editor.notices.dialog.choices]
    assert editor.notices.dialog.title == "there: in that place"
    assert (labels[0], "Add" in labels) == ("their: belongs to them", False)


@pytest.mark.parametrize("answer", ["1", "i", "a", "tpal<enter>"])
def test_any_answer_can_be_taken_back(open_text, answer):
    editor = open_text(TEXT)
    keys(editor, BEGIN + answer)
    assert editor.buffer.selected_text == "the the"
    keys(editor, "<backspace>")
    assert (editor.buffer.text, editor.buffer.selected_text) == (TEXT, "freind")
    assert editor.session.corrections_taken() == {"en": {}}


def test_a_word_that_was_typed_for_a_slip_is_offered_when_the_slip_comes_again(open_text):
    editor = open_text("I saw a cheter. Cheter cubs run.")
    keys(editor, BEGIN + "tcheetah<enter>1")
    assert editor.buffer.text == "I saw a cheetah. Cheetah cubs run."


def test_leaving_the_prompt_for_a_word_goes_back_to_the_question(open_text):
    editor = open_text(TEXT)
    keys(editor, BEGIN + "tx<escape>1")
    assert editor.buffer.text.startswith("My friend came")


def test_once_asked_for_each_doubt_is_heard_and_a_key_spells_the_choice(open_text, heard):
    keys(open_text("My freind came. They lost there jobs."), BEGIN + "h1s")
    assert heard[0].startswith("My freind came.\n1, friend: someone you like.")
    assert heard[1].startswith("They lost there jobs.\n1, their: belongs to them.")
    assert heard[2].endswith("T, H, E, I, R.")


def test_switches_get_a_line_for_each_replacement_and_rows_of_the_other_answers(open_text):
    editor = open_text("We went to the hospitle.")
    keys(editor, BEGIN)
    rows = dialog_rows(editor.notices.dialog, editor.language, 0)
    assert [[key.label for key in row] for row in rows[:2]] == [
        ["hospital"],
        ["Ignore", "Add", "Type", "Hear"],
    ]


def test_a_walk_over_much_clean_text_pauses_so_that_no_key_waits_long(open_text, monkeypatch):
    monkeypatch.setattr("tui.editor.walk.FARTHEST", 100)
    editor = open_text("We went to the park today. " * 5 + "It was wierd.")
    keys(editor, BEGIN)
    assert editor.notices.dialog.title == "No doubts so far"
    keys(editor, "<enter>")
    assert editor.buffer.selected_text == "wierd"


def test_one_key_proofreads_while_there_are_doubts_and_is_help_otherwise(terminal, tmp_path):
    (tmp_path / "a.txt").write_text(TEXT)
    screen = terminal("a.txt").wait_for("F12 Proofread")
    screen.send("\x1b[24~").wait_for("Ignore").send("1111").wait_for("You made 4 changes")
    screen.send("\x1b[18~").wait_for("Saved")
    assert (tmp_path / "a.txt").read_text() == MENDED
    screen.send("\x1b[24~").wait_for("Take the best word")


@pytest.fixture
def voice(monkeypatch):
    """The utterances so far. None ends until the test says so."""
    said = []
    monkeypatch.setattr(SpeechQueue, "add", lambda _, utterance: said.append(utterance))
    monkeypatch.setattr(SpeechQueue, "stop", lambda _, each: finish(each, Delivery.STOPPED))
    return said


def finish(utterance, delivery=Delivery.SPOKEN):
    utterance.delivery = delivery
    utterance.on_change(utterance)


def test_reading_shows_each_sentence_and_any_key_stops_it_there(open_text, voice):
    text = "One is here. Ask Dr. Lee now. Three is next.\n\nFour ends it."
    editor = open_text(text)
    editor.buffer.move(text.index("Lee"))
    keys(editor, READ)
    assert editor.buffer.selected_text == "Ask Dr. Lee now."
    finish(voice[0])
    assert editor.buffer.selected_text == "Three is next."
    keys(editor, "x")
    assert [each.delivery for each in voice] == [Delivery.SPOKEN, Delivery.STOPPED]
    assert (editor.buffer.text, editor.buffer.selection) == (text, (text.index("Three"),) * 2)


def test_a_paste_while_reading_replaces_nothing(open_text, voice):
    editor = open_text("One is here.")
    keys(editor, READ)
    editor.paste("So ")
    assert (editor.buffer.text, voice[0].delivery) == ("So One is here.", Delivery.STOPPED)


def test_reading_says_no_markup_code_block_or_secret(open_text, voice):
    text = "See [my page](a.md) now.\n\n```\nprint(1)\n```\n\nMy password is zorblat99 for it.\n"
    editor = open_text(text, "a.md")
    keys(editor, "<ctrl+end>" + READ)
    for utterance in voice:
        finish(utterance)
    assert [each.text for each in voice] == ["See [my page] now.", "My password is for it."]
    assert (editor.notices.message, editor.buffer.selected_text) == ("That is the end", "")


def test_reading_stops_and_says_why_if_nothing_is_heard(open_text, voice):
    editor = open_text("One is here. Two is here.")
    keys(editor, READ)
    voice[0].problem = "no voice"
    finish(voice[0], Delivery.FAILED)
    assert (len(voice), editor.notices.message) == (1, "Nothing was heard: no voice")
