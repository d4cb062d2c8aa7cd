"""The app under Textual's Pilot."""

import pytest
from textual import events

from tests.support import app_for, keys, shown
from tui.screen.widgets.painter import STATUS_ROWS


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


async def settle(pilot):
    """A draw can move the widgets, which asks for another."""
    for _ in range(4):
        await pilot.pause()


@pytest.mark.parametrize("size", [(50, 15), (80, 40), (160, 45)])
async def test_a_sign_fills_a_screen_that_is_resized(talk, size):
    app = app_for(talk)
    async with app.run_test() as pilot:
        talk.notices.show_sign("I am cold", "No voice")
        await settle(pilot)
        await pilot.resize_terminal(*size)
        await settle(pilot)
        rows = shown(app, "#dialog").splitlines()
    assert ({len(row) for row in rows}, len(rows)) == ({size[0]}, size[1] - STATUS_ROWS)


async def test_a_short_text_is_whole_again_once_help_is_closed(editor):
    app = app_for(editor)
    keys(editor, "One\nTwo\nThree\nFour\nFive")
    async with app.run_test() as pilot:
        await pilot.press("escape", "h")
        await settle(pilot)
        assert "One" not in shown(app, "#page")
        await pilot.press("escape")
        await settle(pilot)
        assert shown(app, "#page").split()[0] == "One"


@pytest.mark.parametrize(
    ("mode", "pressed", "widget"),
    [("editor", [], "#page"), ("editor", ["f8"], "#list"), ("talk", [], "#list")],
)
async def test_the_list_by_the_cursor_goes_where_all_of_it_fits(request, mode, pressed, widget):
    controller = request.getfixturevalue(f"open_{mode}")(list_place="cursor")
    app = app_for(controller)
    async with app.run_test() as pilot:
        await pilot.press("o", *pressed)
        await settle(pilot)
        assert len(controller.suggestions) == 5
        assert all(each.text in shown(app, widget) for each in controller.suggestions)
        assert app.query_one("#list").display == (widget == "#list")
