"""Everything by switches alone."""

import itertools
import json
import os
import sys

import pytest

from core.switches.colours import Colours
from core.switches.pointer import Pointer
from models.errors import ForewordError
from tests.support import IMPORTABLE, app_for, eventually, keys, rescued, shown
from tui.screen.dialog import Prompt

TIMES = itertools.count(step=3)  # seconds: too far apart for one press to be a repeat of the last


def choose(writer, *labels):
    """With two switches."""
    for label in labels:
        while not (spots := spots_of(writer, label)):
            choose(writer, "More")
        (y, x), scanner = spots[-1], writer.switches.board().scanner
        while writer.switches and writer.switches.board().scanner is scanner:
            if isinstance(scanner, Colours):
                is_second = scanner.marks[y, x] == 1
            else:
                is_second = scanner.row == y if scanner.column is None else scanner.column == x
            if is_second:
                writer.press("enter", None, next(TIMES))
            else:
                writer.press("space", " ", next(TIMES))


def spots_of(writer, label):
    rows = writer.switches.board().rows
    return [(y, x) for y, row in enumerate(rows) for x, key in enumerate(row) if key.label == label]


@pytest.mark.parametrize("mode", ["grid", "colours"])
def test_two_switches_write_mend_and_speak(open_talk, heard, mode):
    talk = open_talk(switches=mode, step_ms=0)
    choose(
        talk,
        "t",
        "h",
        "a",
        "n",
        "Thank",
        "you",
        "x",
        "Delete",
        "123⇧",
        "Shift",
        "z",
        "123⇧",
        "4",
        "!",
        "Yes",
        "Speak",
    )
    assert heard == ["Yes", "Thank you Z4!"]


@pytest.mark.parametrize("front", ["open_talk", "open_editor"])
def test_no_screen_is_a_dead_end(request, heard, front):
    writer = request.getfixturevalue(front)(switches="grid", step_ms=0)
    choose(writer, "a", "Speak", "b")
    paths = []
    choose(writer, "Menu")
    for entry in writer.notices.dialog.choices:
        if entry.label.endswith("…"):
            writer.perform(entry.run)
            paths += [(entry.label, each.label) for each in writer.notices.dialog.choices]
        elif entry.label not in ("Quit", "Talk mode"):
            paths.append((entry.label,))
    choose(writer, "Close")
    assert len(paths) > 25
    for *group, label in paths:
        choose(writer, "Menu", *group)
        if spots_of(writer, label):  # an earlier action may have left it nothing to do
            choose(writer, label)
        if writer.services.call.sign:
            writer.press("space", " ", next(TIMES))
        if writer.notices.dialog:
            assert spots_of(writer, "OK") or type(writer.notices.dialog) is not Prompt
            choose(writer, "Close")
        assert writer.notices.dialog is None


def test_a_bouncing_or_held_switch_counts_once(open_talk):
    talk = open_talk(switches="grid", step_ms=0, switch_keys=["1", "mouse3"])
    for when in (1, 1.1, 1.2, 1.3, 2):
        talk.press("1", "1", when)
    assert talk.switches.board().scanner.row == 2
    talk.press("mouse3", None, 2.01)
    assert (talk.switches.board().scanner.column, talk.buffer.text) == (0, "")


@pytest.mark.parametrize("entries", [{"switches": "colours"}, {"switches": "grid", "step_ms": 0}])
def test_one_switch_is_refused_where_it_would_be_stuck(open_talk, entries):
    with pytest.raises(ForewordError, match="one switch"):
        open_talk(switch_keys=["space"], **entries)


async def test_a_key_is_clicked_or_rested_on(open_talk):
    talk, now = open_talk(switches="pointer"), [0.0]
    talk.switches.clock = lambda: now[0]
    async with app_for(talk).run_test() as pilot:
        await pilot.pause()
        await pilot.click("#keys", offset=(4, 1))
        for x, seconds in ((12, 0.9), (20, 1.1), (21, 5)):
            await pilot.hover("#keys", offset=(x, 1))
            now[0] += seconds
            talk.switches.tick()
    assert talk.buffer.text == "Tw"


# The scan's clock is the length of a file, so that it waits for the test however busy the machine.
BY_THE_TESTS_CLOCK = """
import os, types, main, tui.screen.switching as switching
switching.time = types.SimpleNamespace(monotonic=lambda: os.path.getsize("clock"))
main.main()"""


class OneSwitch:
    """A person who watches the screen, and can only wait or press Space."""

    def __init__(self, terminal, folder):
        self.clock = folder / "clock"
        self.clock.write_text("")
        command = (sys.executable, "-c", BY_THE_TESTS_CLOCK)
        self.terminal = terminal("a.txt", command=command, env={"NO_COLOR": "1", **IMPORTABLE})

    def choose(self, *labels):
        for label in labels:
            lit = self.press_when(lambda lit, label=label: f" {label} " in lit)
            if lit.strip() != label:
                self.press_when(lambda lit, label=label: lit.strip() == label)

    def press_when(self, is_wanted):
        eventually(lambda: self.lit().strip())
        for _ in range(30):
            if is_wanted(lit := self.lit()):
                self.change(lit, lambda: self.terminal.send(" "))
                return lit
            self.change(lit, lambda: os.truncate(self.clock, self.clock.stat().st_size + 1))
        raise AssertionError(f"never lit in:\n{self.terminal.text}")

    def change(self, lit, act):
        act()
        eventually(lambda: self.lit() not in (lit, "") or not self.terminal.child.isalive())

    def lit(self):
        lines, buffer = self.terminal.text.splitlines(), self.terminal.screen.buffer
        rows = [y for y, line in enumerate(lines) if line.startswith("▶")]
        cells = (buffer[y][x] for y in rows for x in range(80))
        return "".join(cell.data if cell.reverse else " " for cell in cells)


def test_one_switch_does_everything_on_a_real_terminal(terminal, tmp_path, home):
    home.mkdir()
    speech = [sys.executable, "-c", f"open({str(tmp_path / 'heard')!r}, 'w').write(input())"]
    (home / "settings.toml").write_text(
        f"""switches = "grid"\nswitch_keys = ["space"]\nstep_ms = 220\nfirst_step_ms = 100
        bounce_ms = 0\nrest_rounds = 99\nspeech_command = {json.dumps(speech)}"""
    )
    first = OneSwitch(terminal, tmp_path)
    first.choose("I", "n", "need")
    eventually(lambda: rescued(home).endswith(b"\ni need"))
    first.terminal.child.kill(9)
    first.terminal.exit_status()
    second = OneSwitch(terminal, tmp_path)
    second.choose("Restore", "Space", "t", "w", "Delete", "e", "a", ".", "Speak", "Save")
    eventually(lambda: (tmp_path / "heard").exists() and (tmp_path / "heard").read_text())
    second.choose("Menu", "Quit", "Quit")
    assert second.terminal.exit_status() == 0
    assert (tmp_path / "a.txt").read_text() == (tmp_path / "heard").read_text() == "I need tea."


@pytest.mark.parametrize("delay", [0.25, 0.5, 0.66, 2])
@pytest.mark.parametrize(("interval", "repeats"), [(0.03, 2), (0.03, 100), (0.09, 20)])
def test_a_held_switch_counts_once_however_long(open_talk, delay, interval, repeats):
    talk, now = open_talk(switches="grid", step_ms=60_000), [0.0]
    talk.switches.clock = lambda: now[0]
    for when in [0, *(delay + interval * n for n in range(repeats))]:
        now[0] = when
        talk.switches.tick()
        talk.press("space", " ", when)
    now[0] += 1
    talk.switches.tick()
    assert (talk.switches.board().scanner.column, talk.buffer.text) == (0, "")


@pytest.mark.parametrize("bounces", [[0], [0, 0.05]])
def test_a_second_press_soon_after_counts_where_the_scan_was(open_talk, bounces):
    talk, now = open_talk(switches="grid", step_ms=600, first_step_ms=0), [0.0]
    talk.switches.clock = lambda: now[0]
    first = talk.suggestions[0].text
    for when in (press + bounce for press in (0, 0.5) for bounce in bounces):
        now[0] = when
        talk.press("space", " ", when)
    for now[0] in (0.61, 0.8):
        talk.switches.tick()
    assert talk.buffer.text == first


@pytest.mark.parametrize(
    ("actions", "expected"),
    [
        ("move click rest rest", "T"),
        ("click move rest", "T"),
        ("move rest click rest", "T"),
        ("move rest click wait click", "Tt"),
        ("click click", "T"),
        ("click wait click", "Tt"),
        ("move click away move rest", "Tt"),
    ],
)
async def test_a_pointer_that_clicks_and_rests_chooses_once(open_talk, actions, expected):
    talk, now = open_talk(switches="pointer"), [0.0]
    talk.switches.clock = lambda: now[0]
    async with app_for(talk).run_test() as pilot:
        await pilot.pause()
        for action in actions.split():
            if action == "click":
                await pilot.click("#keys", offset=(4, 1))
            elif action in ("move", "away"):
                await pilot.hover("#keys", offset=(4 if action == "move" else 20, 1))
            else:
                now[0] += 5 if action == "rest" else 0.3
                talk.switches.tick()
    assert talk.buffer.text == expected


def test_a_key_that_a_choice_brings_under_the_pointer_is_not_chosen():
    pointer = Pointer(dwell_seconds=1, bounce_seconds=0.15)
    assert pointer.click((4, 8), (40, 12), 0)
    pointer.move((2, 2), (41, 12), 0.1)
    assert pointer.tick(5) is None
    pointer.move((2, 3), (60, 12), 5)
    assert pointer.tick(6) == (2, 3)


@pytest.mark.parametrize("front", ["open_talk", "open_editor"])
def test_quit_by_a_switch_asks_with_stay_first(request, front):
    writer = request.getfixturevalue(front)(switches="grid", step_ms=0)
    choose(writer, "Menu", "Quit")
    assert [key.label for key in writer.switches.board().rows[0]] == ["Stay", "Quit"]
    choose(writer, "Stay")
    assert not writer.has_quit
    choose(writer, "Menu", "Quit", "Quit")
    assert writer.has_quit


def test_a_paused_pointer_chooses_only_the_call_or_to_go_on(open_talk):
    talk = open_talk(switches="pointer", bounce_ms=0)

    def click(*labels):
        for label in labels:
            talk.switches.click(spots_of(talk, label)[-1], (0, 0))

    click("Pause", "t", "Menu", "Go on", "w", "Pause", "t", "I need help!")
    assert (talk.buffer.text, bool(talk.services.call.countdown)) == ("W", True)
    click("Cancel", "t")
    assert (talk.buffer.text, talk.sign) == ("W", None)


async def test_a_pointers_keys_fill_a_large_screen_in_columns_and_show_a_rest(open_talk):
    talk, now = open_talk(switches="pointer"), [0.0]
    talk.switches.clock = lambda: now[0]
    async with (app := app_for(talk)).run_test(size=(160, 50)) as pilot:
        await pilot.pause()
        lines = shown(app, "#keys").splitlines()
        edges = [[x for x, cell in enumerate(lines[y]) if cell == "│"] for y in (3, 6, 9, 12)]
        assert (len(lines), edges, edges[0][-1] > 150) == (33, [edges[0]] * 4, True)
        await pilot.hover("#keys", offset=(4, 4))
        now[0] = 0.5
        await pilot.pause(0.1)
        filled = [span.text for span in app.query_one("#keys").lines[4] if span.role == "selected"]
        assert len("".join(filled)) in (10, 11)


def test_the_settings_recommend_a_step_from_the_presses(open_talk, home):
    talk, now = open_talk(switches="grid", first_step_ms=0), [0.0]
    talk.switches.clock = lambda: now[0]
    for _ in range(30):
        talk.switches.board()
        now[0] += 1.21
        talk.switches.tick()
        now[0] += 0.65
        talk.press("space", " ", next(TIMES))
    talk.session.workspace.writes.wait()
    keys(later := open_talk(), "<escape>:53")
    assert "1 s suits you" in [each.label for each in later.notices.dialog.choices]
    assert set(json.loads((home / "scan.json").read_text())["delays_ms"]) == {650}
