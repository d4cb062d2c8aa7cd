"""The app under Textual's Pilot."""

import pytest
from textual import events

from tests.support import app_for, shown


async def test_a_click_picks_a_word_and_runs_a_menu_entry(editor):
    app = app_for(editor)
    async with app.run_test() as pilot:
        second = editor.suggestions[1].text
        await pilot.click("#list", offset=(20, 0))
        assert editor.buffer.text == second
        await pilot.press("escape")
        await pilot.pause()
        lines = shown(app, "#dialog").splitlines()
        y = next(y for y, line in enumerate(lines) if "Undo" in line)
        await pilot.click("#dialog", offset=(lines[y].index("Undo"), y))
        assert editor.buffer.text == ""


@pytest.mark.parametrize("size", [(1, 1), (12, 4), (40, 10)])
async def test_a_tiny_terminal_still_takes_text(editor, size):
    async with app_for(editor).run_test(size=size) as pilot:
        await pilot.press("a", "f8", "escape", "f", "日", "escape", "f12", "escape", "b")
    assert editor.buffer.text == "ab"


async def test_a_burst_of_letters_is_predicted_for_once(editor, monkeypatch):
    app, asked, suggest = app_for(editor), [], editor.session.suggest

    def noting(place, *arguments, **options):
        asked.append(place.text)
        return suggest(place, *arguments, **options)

    async with app.run_test() as pilot:
        monkeypatch.setattr(editor.session, "suggest", noting)
        for letter in "quick":
            app.post_message(events.Key(letter, letter))
        await pilot.pause()
    assert asked == ["quick"]
