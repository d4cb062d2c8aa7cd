"""The listed words as they are painted."""

import pytest

from tests.support import app_for, keys, shown


@pytest.mark.parametrize("size", [(80, 24), (50, 15)])
async def test_every_listed_word_is_whole_and_a_correction_is_marked(editor, size):
    keys(editor, "We need better communi")
    async with (app := app_for(editor)).run_test(size=size) as pilot:
        await pilot.press("c")
        foot = f"{shown(app, '#list')}\n{shown(app, '#status')}"
        assert all(each.text in foot.split() for each in editor.suggestions)
        assert "→" not in foot
        await pilot.press(*" becuase")
        assert "F1→because" in shown(app, "#list")
