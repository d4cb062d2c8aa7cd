"""Dialogs as they are painted."""

from tests.support import app_for, shown


async def test_the_menu_is_in_groups_and_scrolls_when_it_must(editor):
    async with (app := app_for(editor)).run_test(size=(80, 24)) as pilot:
        await pilot.press("escape")
        assert all(text in shown(app, "#dialog") for text in (" Edit ", " File ", "Help"))
        assert "More" not in shown(app, "#dialog")
        await pilot.resize_terminal(50, 15)
        await pilot.pause()
        assert "↓ More" in shown(app, "#dialog")
        assert "Help" not in shown(app, "#dialog")
        for _ in range(4):
            await pilot.click("#dialog", offset=(45, len(app.query_one("#dialog").lines) - 1))
        assert "Help" in shown(app, "#dialog")
        await pilot.press("down")
        assert "Words" in shown(app, "#dialog") or "↑ More" in shown(app, "#dialog")
