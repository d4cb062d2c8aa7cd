"""The editor under Textual's Pilot."""

from core.user.state import load_state
from tests.support import keys
from tui.editor.app import EditorApp


def shown(app, name):
    return "\n".join("".join(span.text for span in line) for line in app.query_one(name).lines)


async def test_ghost_text_shows_only_over_blank_cells(editor):
    keys(editor, "Thank you very ")
    app = EditorApp(editor)
    async with app.run_test() as pilot:
        await pilot.press("m")
        assert shown(app, "#page").strip() == "Thank you very much"
        await pilot.press("left", "left")
        assert shown(app, "#page").strip() == "Thank you very m"


async def test_a_click_picks_a_word_and_runs_a_menu_entry(editor):
    app = EditorApp(editor)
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


async def test_the_score_panel_masks_and_safe_mode_is_remembered(editor):
    keys(editor, "oh holy sh")
    app = EditorApp(editor)
    async with app.run_test() as pilot:
        await pilot.press("f8")
        assert "s***" in shown(app, "#scores")
        assert "shit" not in shown(app, "#scores") + shown(app, "#list")
        await pilot.press("f9")
        assert "shit" in shown(app, "#list")
        assert "Safe off" in shown(app, "#status")
    assert load_state().safe_mode is False
