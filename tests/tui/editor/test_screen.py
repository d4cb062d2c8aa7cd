"""The editor under Textual's Pilot."""

import pytest

from core.engine import Engine
from core.methods import Method
from core.session import Session
from core.user.settings import Settings
from core.user.state import load_state
from tests.support import build, keys
from tui.editor.app import EditorApp
from tui.editor.editor import Editor
from tui.editor.files.text_file import TextFile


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


@pytest.mark.parametrize(
    ("size", "settings", "pressed"),
    [
        ((80, 24), {}, ["escape"]),
        ((80, 24), {"list_place": "cursor", "theme": "high-contrast"}, []),
        ((200, 50), {"theme": "light"}, ["f8"]),
    ],
    ids=["menu", "list by the cursor", "wide scores"],
)
def test_snapshots(snap_compare, tmp_path, size, settings, pressed):
    model = build(tmp_path / "m", ["The cat in the hat sat on the mat in the hall."] * 2)
    text = TextFile(None, "The cat in the h\n\tbehind the list: 日本語 cafe\u0301 [/bold]")
    editor = Editor(Session(Engine(model, Method("backoff"))), text, Settings(**settings))
    assert snap_compare(EditorApp(editor), terminal_size=size, press=["end", *pressed])


@pytest.mark.parametrize("size", [(1, 1), (12, 4), (40, 10)])
async def test_a_tiny_terminal_still_takes_text(editor, size):
    async with EditorApp(editor).run_test(size=size) as pilot:
        await pilot.press("a", "f8", "escape", "f", "日", "escape", "f12", "escape", "b")
    assert editor.buffer.text == "ab"
