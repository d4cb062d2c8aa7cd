"""The editor under Textual's Pilot."""

import pytest

from core.prediction.methods import Method
from core.session import Session
from core.user.settings import Settings
from core.user.state import load_state
from core.workspace import Workspace
from tests.support import app_for, build, keys, shown
from tui.editor.editor import Editor
from tui.screen.files.text_file import TextFile


async def test_the_score_panel_masks_and_safe_mode_is_remembered(editor):
    keys(editor, "oh holy sh")
    app = app_for(editor)
    async with app.run_test() as pilot:
        await pilot.press("f8")
        assert "s***" in shown(app, "#panel")
        assert "shit" not in shown(app, "#panel") + shown(app, "#list")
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
    editor = Editor(Session(Workspace(model, Method("backoff"))), text, Settings(**settings))
    assert snap_compare(app_for(editor), terminal_size=size, press=["end", *pressed])


@pytest.mark.parametrize("size", [(80, 24), (50, 15)])
async def test_the_score_panel_has_whole_columns_and_a_legend(editor, size):
    keys(editor, "Dear Sam, thank you for the l")
    async with (app := app_for(editor)).run_test(size=size) as pilot:
        await pilot.press("f8")
        panel = shown(app, "#panel")
        assert "…" not in "".join(panel.splitlines()[2:8])
        assert ("the built-in neural model" in " ".join(panel.split())) or size == (50, 15)
        assert not {"NN", "ITF", "Chowderhead"} & set(panel.replace("×", " ").split())
        await pilot.press("escape", "question_mark", *"lobster", "enter")
        assert "words score more" in " ".join(shown(app, "#dialog").split())
