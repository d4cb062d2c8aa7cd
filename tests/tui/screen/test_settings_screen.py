"""The settings screen, and the setup."""

import sys

import pytest

from core.user import places
from core.user.recent_files import note_file
from core.user.settings import SETTINGS, Group, Settings
from core.user.settings_file import load_settings
from tests.support import app_for, keys, run
from tests.tui.screen.test_switching import IMPORTABLE, TIMES, OneSwitch, choose


def pick(mode, *labels):
    """Choose entries of dialogs, each by the start of its label."""
    for label in labels:
        choices = mode.notices.dialog.choices
        mode.perform(next(each for each in choices if each.label.startswith(label)).run)


def change(mode, name, *labels):
    keys(mode, "<escape>:")
    pick(mode, SETTINGS[name].group, f"{SETTINGS[name].label}:", *labels)


@pytest.mark.parametrize("front", ["editor", "talk"])
def test_every_setting_is_on_the_screen_and_can_be_opened(request, front):
    mode = request.getfixturevalue(front)
    assert {each.group for each in SETTINGS.values()} == set(Group)
    for name, setting in SETTINGS.items():
        change(mode, name)
        assert name == "switch_keys" or mode.notices.dialog.body == [f"{setting.meaning}."]
        keys(mode, "<escape>")
    assert not places.settings_file().exists()


def test_a_change_takes_effect_at_once_and_is_saved(editor, heard):
    change(editor, "suggestions", "2")
    pick(editor, "Abbreviations", "Add")
    keys(editor, "addr<enter>1 High Street<enter><escape>")
    change(editor, "echo", "Words")
    keys(editor, "<escape>")
    change(editor, "keys", "Accept", "Press a new key")
    keys(editor, ";<escape>Hi addr;")
    assert (editor.buffer.text, len(editor.suggestions), heard[0]) == ("Hi 1 High Street", 2, "Hi")
    assert load_settings() == editor.settings != Settings()


async def test_the_theme_and_the_lists_place_change_at_once(editor):
    async with (app := app_for(editor)).run_test() as pilot:
        await pilot.press("escape", ":", "1", "1", "2", "2", "2", "escape")
        background = next(iter(app.query_one("#page").render_line(15))).style.bgcolor.name
        assert (background, app.query_one("#list").display) == ("#fbf9f4", False)


def test_two_running_programs_lose_neither_change(open_editor):
    first, second = open_editor(), open_editor()
    change(first, "theme", "Light")
    change(second, "echo", "Words")
    assert load_settings() == Settings(theme="light", echo="words")


def test_what_could_not_work_is_refused(open_editor):
    editor = open_editor(switch_keys=["1"])
    change(editor, "switches", "Colours")
    assert (editor.switches, editor.notices.message[:23]) == (None, "Not changed: one switch")


def test_a_new_way_of_pressing_is_kept_only_if_it_is_confirmed_that_way(editor):
    change(editor, "switches", "Colours")
    keys(editor, "k")
    assert (editor.notices.dialog.title, load_settings().switches) == ("Does this work?", "off")
    choose(editor, "Keep")
    assert editor.settings.switches == load_settings().switches == "colours"


def test_a_switch_that_now_acts_as_enter_goes_back(open_editor):
    editor = open_editor(switches="grid", step_ms=0)
    choose(editor, "Menu", "Settings", Group.ACCESS, "Way of pressing: Scanning", "Keyboard")
    keys(editor, "<enter>")
    assert editor.settings.switches == "grid"


def test_an_unconfirmed_way_of_pressing_is_undone_on_a_real_terminal(terminal):
    quickly = (
        "import main, tui.screen.settings.changer as c; c.TRIAL_SECONDS = 2; c.TRIAL_STEPS = 0"
    )
    screen = terminal(command=(sys.executable, "-c", f"{quickly}; main.main()"), env=IMPORTABLE)
    screen.send("\x1b").wait_for("Settings").send(":514").wait_for("Choose Keep by pointing")
    screen.wait_for("That change was not kept").wait_for("Way of pressing: Keyboard")
    assert not places.settings_file().exists()


def test_one_switch_slows_the_scan_changes_the_theme_and_saves_a_recent_file(
    terminal, tmp_path, home
):
    (tmp_path / "far").mkdir()
    (tmp_path / "far/old.txt").write_text("Shopping for Monday\nTea")
    note_file(tmp_path / "far/old.txt", 0)
    (home / "settings.toml").write_text(
        'switches = "grid"\nswitch_keys = ["space"]\nstep_ms = 400\nfirst_step_ms = 0\n'
        "bounce_ms = 0\nrest_rounds = 99"
    )
    user = OneSwitch(terminal, tmp_path)
    user.choose("Menu", "Settings", "Switches, pointers", "Scan step: 0.4 s", "0.8 s", "Keep")
    user.choose("Close", "Menu", "Settings", "Screen", "Colours: Dark", "Light", "Close")
    user.choose("Menu", "Open", "old.txt", "Menu", "File…", "Save as", "shopping-for-monday.txt")
    user.terminal.wait_for("Saved")
    assert (tmp_path / "far/shopping-for-monday.txt").read_text() == "Shopping for Monday\nTea"
    assert (load_settings().step_ms, load_settings().theme) == (800, "light")


def test_talk_mode_starts_past_a_slip_says_where_it_is_and_mends_it(terminal, home):
    home.mkdir()
    (home / "settings.toml").write_text("suggestions = 2\nthem = light\n")
    screen = terminal("talk").wait_for("Line 2:").wait_for('theme = "light"?')
    assert "line 2" in run("predict", "a")[2]
    screen.send("\x1b[C\r").wait_for("Mended")
    assert load_settings() == Settings(suggestions=2, theme="light")


def test_the_setup_finds_two_switches_and_tries_the_voice(editor, heard):
    editor.set_up()
    keys(editor, "2s4")
    keys(editor, "11 ")  # the first switch bounces
    pick(editor, "Colours")
    assert editor.settings.switch_keys == ["1", "space"]
    while editor.notices.dialog.title == "Does this work?":
        scanner = editor.switches.board().scanner
        key = "1 "[scanner.marks[0, 1]]
        editor.press(key, key, next(TIMES))
    assert (editor.notices.dialog.title, len(heard)) == ("4 of 5: Did you hear this?", 1)
    assert load_settings() == Settings(
        start_in="talk", switches="colours", switch_keys=["1", "space"]
    )


def test_every_step_of_the_setup_can_be_skipped(editor, heard):
    editor.set_up()
    while editor.notices.dialog:
        keys(editor, "s")
    assert editor.notices.message.startswith("All set")
    assert not places.settings_file().exists()


def test_a_first_start_has_a_hint_and_later_ones_open_the_chosen_mode(terminal):
    terminal().wait_for("New here?")
    terminal("setup").wait_for("1 of 5").send("2").wait_for("2 of 5")
    terminal().wait_for(" Talk ")
    assert "New here?" not in terminal("edit").wait_for("Untitled").text


def test_a_key_that_is_in_use_is_taken_only_after_a_question(editor):
    change(editor, "keys", "Undo", "Press a new key")
    keys(editor, "<ctrl+s>")
    assert (editor.notices.dialog.title, editor.settings.keys) == ("Ctrl+S is for Save", {})
    pick(editor, "Take it")
    assert editor.keymap.action("ctrl+s", None) == "undo"


def test_the_setup_takes_a_number_that_is_also_a_switch_once_it_has_settled(editor, monkeypatch):
    monkeypatch.setattr("tui.screen.settings.setup.SETTLE_SECONDS", 0)
    editor.set_up()
    keys(editor, "ss4122")
    assert editor.settings.switches == "colours"
