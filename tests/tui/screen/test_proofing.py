"""Checking afterwards."""

import json
import threading

import pytest

from core.editing.place import Place
from core.proofreader import Proofreader
from tests.support import app_for, keys, run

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
    keys(editor, "<tab><ctrl+k><ctrl+k><tab><ctrl+k>")
    assert "No doubtful word" in editor.notices.message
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

    monkeypatch.setattr("tui.screen.proofing.PAUSE_SECONDS", 0)
    editor, earlier = open_editor(underline_doubts=is_on), threading.enumerate()
    keys(editor, "We went to the hospitle")
    async with (app := app_for(editor)).run_test() as pilot:
        await check()
        assert underlined() == []
        monkeypatch.setattr("tui.screen.proofing.PAUSE_SECONDS", 60)
        await pilot.press("space", "home", "S", "o", "space")  # it moves with the text, unchecked
        assert underlined() == (["hospitle"] if is_on else [])


def test_check_prints_places_and_replacements(tmp_path):
    (tmp_path / "a.md").write_bytes(TEXT.replace("\n", "\r\n").encode("utf-16"))
    status, printed, _ = run("check", "a.md", cwd=tmp_path)
    assert status == 1
    assert [line.split(",")[0] for line in printed.splitlines()] == [
        "a.md:1:16: hospitle -> hospital",
        "a.md:2:10: no -> know",
        "a.md:2:45: there -> their",
    ]
    first = json.loads(run("check", "a.md", "--json", cwd=tmp_path)[1])[0]
    assert (first["line"], first["column"], first["replacements"][0]) == (1, 16, "hospital")
    assert run("check", "-", stdin=b"All is well.") == (0, "", "")


def test_a_name_is_marked_only_if_it_is_very_like_a_word(session):
    text = "I made tea for Zoë and Kez. We met Femi at Cristmas."
    assert [word.written for word in Proofreader(session).doubts(text, 0, len(text))] == [
        "Cristmas"
    ]


def test_writing_in_capitals_is_checked_but_an_acronym_is_not(session):
    text = "We asked HOSPITL for it.\n\nI WANT TO GO TO THE HOSPITL NOW."
    (word,) = Proofreader(session).doubts(text, 0, len(text))
    assert word.start == text.rindex("HOSPITL")
    assert session.replacements(Place(text, word.end)).suggestions[0].text == "HOSPITAL"
