"""Dialogs as they are painted."""

from tests.support import app_for, shown
from tui.screen.dialog import Choice, Dialog


async def test_a_dialog_scrolls_when_it_must(editor):
    choices = [Choice("", f"Entry {n}", lambda: None) for n in range(16)]
    editor.notices.ask(Dialog("List", choices=choices, is_list=True))
    async with (app := app_for(editor)).run_test(size=(80, 24)) as pilot:
        await pilot.pause()
        assert "Entry 15" in shown(app, "#dialog")
        assert "More" not in shown(app, "#dialog")
        await pilot.resize_terminal(50, 15)
        await pilot.pause()
        assert "↓ More" in shown(app, "#dialog")
        assert "Entry 15" not in shown(app, "#dialog")
        for _ in range(2):
            await pilot.click("#dialog", offset=(45, len(app.query_one("#dialog").lines) - 1))
        assert "Entry 15" in shown(app, "#dialog")
        await pilot.press("down")
        assert "Entry 1 " in shown(app, "#dialog")
