"""Checking afterwards."""

import threading

import pytest

from core.editing.place import Place
from core.proofreader import Proofreader
from tests.support import app_for, keys
from tui.screen.widgets.suggestion_list import hint_lines

TEXT = "We went to the hospitle.\nI do not no what they want, or if they lost there jobs."


def doubts(session, text):
    return [word.written for word in Proofreader(session).doubts(text, 0, len(text))]


def test_misspellings_and_real_words_in_the_wrong_place_are_found(session):
    assert doubts(session, TEXT) == ["hospitle", "no", "there"]


@pytest.mark.parametrize(
    "text",
    [
        "I do not know where their house is. Ask Priyanka Okonkwo, in colour or in color.",
        "Run `hospitle now` or [this](hospitle), in hospitle.txt, hospitle_id or --hospitle.",
        "```\nthe hospitle\n```\n\n    the hospitle\n",
        "Write to hospitle@example.org, or see https://example.org/hospitle now.",
        "My password is hospitle.",
    ],
)
def test_code_addresses_names_and_secrets_are_left_alone(session, text):
    assert doubts(session, text) == []


def test_an_added_word_is_left_alone(session):
    session.workspace.words("en").add("hospitle", session.model.lexicon)
    assert "hospitle" not in doubts(session, TEXT)


def test_one_key_goes_back_to_each_doubt_and_another_returns(editor):
    keys(editor, TEXT + " Thank you very m<tab><ctrl+k>")
    assert editor.buffer.text.startswith(TEXT)
    keys(editor, "<tab><ctrl+k><ctrl+k><ctrl+k>")
    assert editor.notices.message == "No doubtful word before this"
    keys(editor, "<tab><ctrl+k>")
    assert editor.suggestions[0].text == "know"
    keys(editor, "<ctrl+b>again")
    mended = TEXT.replace("hospitle", "hospital").replace("there", "their")
    assert editor.buffer.text == mended + " Thank you very much again"


@pytest.mark.parametrize("is_on", [True, False])
async def test_a_doubt_is_underlined_once_the_cursor_has_left_it(open_editor, monkeypatch, is_on):
    def underlined():
        return [s.text for line in app.query_one("#page").lines for s in line if s.role == "doubt"]

    async def check():
        await pilot.pause()
        for thread in threading.enumerate():
            if "_check_when_due" in thread.name and thread not in earlier:
                thread.join()
        await pilot.pause()

    monkeypatch.setattr("tui.screen.underliner.PAUSE_SECONDS", 0)
    editor, earlier = open_editor(underline_doubts=is_on), threading.enumerate()
    keys(editor, "We went to the hospitle")
    async with (app := app_for(editor)).run_test() as pilot:
        await check()
        assert underlined() == []
        monkeypatch.setattr("tui.screen.underliner.PAUSE_SECONDS", 60)
        await pilot.press("space", "home", "S", "o", "space")  # it moves with the text, unchecked
        assert underlined() == (["hospitle"] if is_on else [])


def test_the_key_goes_to_the_nearest_doubt_in_either_direction(open_editor, tmp_path):
    (tmp_path / "a.txt").write_text("My freind came. We went to the hospitle. It was wierd.")
    editor = open_editor(tmp_path / "a.txt")
    keys(editor, "<ctrl+k><ctrl+k><tab><ctrl+k><ctrl+k>")
    assert editor.notices.message == "No doubtful word after this"
    keys(editor, "<ctrl+b>")
    assert editor.buffer.cursor == 0
    assert editor.buffer.text == "My freind came. We went to the hospital. It was wierd."
    editor.buffer.move(editor.buffer.text.index("was"))
    keys(editor, "<ctrl+k>")
    assert editor.suggestions[0].text == "weird"


def test_replacements_that_sound_like_others_have_hints_to_see_and_hear(editor, heard):
    keys(editor, TEXT + "<ctrl+k><ctrl+e>")
    rows = ["".join(span.text for span in line).strip() for line in hint_lines(editor, 50)]
    assert rows[0] == "F1 their: belongs to them"
    assert heard[0].startswith("1, their: belongs to them.")
    keys(editor, "<tab>")
    assert hint_lines(editor, 50) == []


def test_a_key_spells_out_the_word_that_was_taken(editor, heard):
    keys(editor, "I think they'r<tab><escape>_")
    assert heard == ["they're: they are.\nT, H, E, Y, apostrophe, R, E."]
    assert editor.notices.message == "t h e y ' r e"


def test_the_editor_reads_a_file_by_its_name(open_editor, tmp_path):
    (tmp_path / "a.tex").write_text("\\section{Wierd} See \\ref{hospitle} and $hospitle$.")
    proofer = open_editor(tmp_path / "a.tex").document.proofer
    assert (proofer.first_doubt(0, 99).written, proofer.first_doubt(14, 99)) == ("Wierd", None)


def test_a_name_is_marked_only_if_it_is_very_like_a_word(session):
    text = "I made tea for Zoë and Kez. We met Femi at Cristmas."
    assert [word.written for word in Proofreader(session).doubts(text, 0, len(text))] == [
        "Cristmas"
    ]


def test_writing_in_capitals_is_checked_but_an_acronym_is_not(session):
    text = "We asked HOSPITL for it.\n\nI WANT TO GO TO THE HOSPITL NOW."
    (word,) = Proofreader(session).doubts(text, 0, len(text))
    assert word.start == text.rindex("HOSPITL")
    assert session.replacements(Place(text, word.end), word).suggestions[0].text == "HOSPITAL"
