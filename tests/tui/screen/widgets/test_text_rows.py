"""The text as it is painted."""

from tests.support import app_for, keys, shown


async def test_ghost_text_shows_only_over_blank_cells(editor):
    keys(editor, "Thank you very ")
    app = app_for(editor)
    async with app.run_test() as pilot:
        await pilot.press("m")
        assert shown(app, "#page").strip() == "Thank you very much"
        await pilot.press("left", "left")
        assert shown(app, "#page").strip() == "Thank you very m"
