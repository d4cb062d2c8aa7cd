"""The editor under Textual's Pilot."""

import pytest

from core.prediction.methods import Method
from core.session import Session
from core.user.settings import Settings
from core.user.state import load_state
from core.workspace import Workspace
from tests.support import build, keys
from tui.editor.editor import Editor
from tui.screen.app import EditorApp
from tui.screen.files.text_file import TextFile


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
    editor = Editor(Session(Workspace(model, Method("backoff"))), text, Settings(**settings))
    assert snap_compare(EditorApp(editor), terminal_size=size, press=["end", *pressed])


@pytest.mark.parametrize("size", [(1, 1), (12, 4), (40, 10)])
async def test_a_tiny_terminal_still_takes_text(editor, size):
    async with EditorApp(editor).run_test(size=size) as pilot:
        await pilot.press("a", "f8", "escape", "f", "日", "escape", "f12", "escape", "b")
    assert editor.buffer.text == "ab"


@pytest.mark.parametrize("size", [(80, 24), (50, 15)])
async def test_every_listed_word_is_whole_and_a_correction_is_marked(editor, size):
    keys(editor, "We need better communi")
    async with (app := EditorApp(editor)).run_test(size=size) as pilot:
        await pilot.press("c")
        foot = f"{shown(app, '#list')}\n{shown(app, '#status')}"
        assert all(each.text in foot.split() for each in editor.suggestions)
        assert "→" not in foot
        await pilot.press(*" becuase")
        assert "F1→because" in shown(app, "#list")


async def test_the_menu_is_in_groups_and_scrolls_when_it_must(editor):
    async with (app := EditorApp(editor)).run_test(size=(80, 24)) as pilot:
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


@pytest.mark.parametrize("size", [(80, 24), (50, 15)])
async def test_the_score_panel_has_whole_columns_and_a_legend(editor, size):
    keys(editor, "Dear Sam, thank you for the l")
    async with (app := EditorApp(editor)).run_test(size=size) as pilot:
        await pilot.press("f8")
        panel = shown(app, "#scores")
        assert "…" not in "".join(panel.splitlines()[2:8])
        assert ("the built-in neural model" in " ".join(panel.split())) or size == (50, 15)
        assert not {"NN", "ITF", "Chowderhead"} & set(panel.replace("×", " ").split())
        await pilot.press("escape", "question_mark", *"lobster", "enter")
        assert "words score more" in " ".join(shown(app, "#dialog").split())
