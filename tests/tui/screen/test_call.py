"""The call for help: in reach on every screen, hard to set off, and easy to end."""

import random
import sys

import pytest

from core.simulation.switch_user import switch_for
from core.speech.alarm import Alarm
from core.speech.utterance import Delivery
from core.switches.colours import Colours
from core.switches.countdown import Countdown
from core.switches.evidence import Evidence
from core.switches.grid import Grid, ScanTiming
from core.switches.layout import help_row, talk_rows
from core.user.settings import SETTINGS
from core.user.settings_file import interpret
from models.language import Language
from tests.support import IMPORTABLE, HeldDisplay, app_for, eventually, keys
from tests.tui.screen.test_settings_screen import change, pick
from tests.tui.screen.test_switching import TIMES, choose
from tui.screen.dialog import KeyCatcher
from tui.screen.settings.checks import check_usable

WORDS = "I need help!"
WAYS = {
    "one switch": {"switches": "grid", "switch_keys": ["space"], "first_step_ms": 0},
    "stepping": {"switches": "grid", "step_ms": 0},
    "colours": {"switches": "colours"},
    "pointer": {"switches": "pointer"},
    "keyboard": {},
}
STEP = 1.2


class User:
    """Presses, points and waits, by a clock of their own."""

    def __init__(self, mode):
        self.mode, self.call = mode, mode.services.call
        self.now = self.presses = self.steps = 0
        self.call.clock = lambda: self.now
        if mode.switches:
            mode.switches.clock = lambda: self.now

    def press(self, switch=0):
        self.presses += 1
        key = ("space", "enter")[switch]
        self.mode.press(key, " " if key == "space" else None, next(TIMES))

    def wait(self, steps=1):
        for _ in range(steps):
            self.steps += 1
            self.now += STEP + 1e-6
            if self.mode.switches:
                self.mode.switches.board()
                self.mode.switches.tick()
            self.mode.tick()

    def ask_for_help(self):
        """By the shortest way. In stepping, moving the light is a step."""
        while not self.call.sign:
            assert self.presses + self.steps < 40
            if not self.mode.switches:
                self.presses += 1
                self.mode.press("f12", None)
                continue
            rows, scanner = self.mode.switches.board()
            spot = len(rows) - 1, 0
            if scanner is None:
                self.presses += 1
                self.mode.switches.hover(None, (0, 0))
                self.mode.switches.hover(spot, (9, 9))
                self.wait()
            elif isinstance(scanner, Colours):
                self.press(1)
            elif switch_for(scanner, spot) or isinstance(self.mode.notices.dialog, KeyCatcher):
                self.press(0 if scanner.is_timed else 1)
            elif scanner.is_timed:
                self.wait()
            else:
                self.steps += 1
                scanner.press(0, self.now)


def screens(mode):
    """Open each screen in turn: those of the actions, of the settings and of the setup."""
    yield "writing"
    for name in mode.keymap.actions.keys() - {"call", "quit", "talk", "neural", "private"}:
        keys(mode, "Helo")
        mode.perform(mode.handler(name))
        yield name
    for name in SETTINGS.keys() - {"switch_keys"}:
        mode.perform(lambda name=name: mode._settings_pages().open_setting(name))
        yield name
    for skipped in range(4):
        mode.perform(mode.set_up)
        pick(mode, *["Skip"] * skipped)
        yield f"setup {skipped}"
    mode.notices.show_sign("Not heard", "No voice")
    yield "a sign"


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("front", ["open_talk", "open_editor"])
def test_help_is_within_reach_on_every_screen(request, heard, front, way):
    mode = request.getfixturevalue(front)(spare_switches={"f20": "call"}, **WAYS[way])
    user, seen = User(mode), set()
    for screen in screens(mode):
        seen.add(screen)
        if mode.switches or front == "open_talk":
            user.presses = user.steps = 0
            user.ask_for_help()
            assert user.presses <= 4, screen
            user.wait(3)
            assert (heard.pop(), mode.sign.texts) == (WORDS, [WORDS]), screen
            user.call.stop()
        mode.press("f20", None, next(TIMES))
        assert heard.pop() == WORDS, screen
        user.call.stop()
        mode.notices.clear()
    assert len(seen) > 70


@pytest.mark.parametrize("way", ["one switch", "stepping"])
def test_from_rest_it_takes_two_presses_and_three_steps(open_talk, heard, way):
    user = User(open_talk(**WAYS[way]))
    user.wait(40)
    for _ in range(2):
        user.press(0 if way == "one switch" else 1)
    user.wait(2)
    assert heard == []
    user.wait()
    assert heard == [WORDS]


def test_it_is_within_reach_while_a_switch_is_being_tried(open_talk, heard):
    user = User(talk := open_talk(**WAYS["one switch"]))
    talk.perform(lambda: talk._settings_pages().open_setting("spare_switches"))
    pick(talk, "Add")
    user.ask_for_help()
    assert user.presses == 3


def test_a_press_cancels_the_countdown_and_the_question_comes_back(open_talk, heard):
    user = User(talk := open_talk(**WAYS["one switch"]))
    keys(talk, "<escape>+Zorb")
    user.ask_for_help()
    user.wait()
    user.press()
    user.wait(5)
    assert (heard, talk.sign, talk.notices.dialog.field.text) == ([], None, "Zorb")


@pytest.mark.parametrize(("way", "switch"), [("one switch", 0), ("stepping", 1), ("colours", 1)])
def test_pressing_again_and_again_does_not_end_it(open_talk, heard, way, switch):
    user = User(open_talk(**WAYS[way]))
    user.ask_for_help()
    for _ in range(40):
        user.now += 0.4
        user.press(switch)
        user.mode.switches.tick()
    assert (heard, user.call.is_sounding) == ([WORDS], True)


@pytest.mark.parametrize("tenths", range(3, 80, 4))
def test_no_steady_rhythm_of_presses_ends_a_call_that_sounds(open_talk, heard, tenths):
    user = User(talk := open_talk(**WAYS["one switch"]))
    keys(talk, "<f12>")
    for tenth in range(1, 900):
        user.now = tenth / 10
        talk.switches.board()
        talk.switches.tick()
        if tenth % tenths == 0:
            user.press()
    assert user.call.is_sounding


def test_words_and_alarm_repeat_until_it_is_stopped_and_typing_goes_on(open_talk, monkeypatch):
    events = []

    def say(_, utterance):
        events.append(utterance.text)
        utterance.delivery = Delivery.SPOKEN

    monkeypatch.setattr("core.speech.queue.SpeechQueue.add", say)
    monkeypatch.setattr(Alarm, "sound", lambda _: events.append("alarm"))
    user = User(talk := open_talk())
    display = HeldDisplay(talk.notices)
    keys(talk, "<f12>hi")
    user.wait(9)
    assert (events, display.rings) == ([WORDS, "alarm"] * 3, 3)
    keys(talk, "<ctrl+g>1")
    user.wait(3)
    assert events[7] == f"{WORDS}\nI can't breathe."
    keys(talk, "<escape>")
    user.wait(9)
    assert (len(events), talk.sign, talk.notices.dialog, talk.buffer.text) == (8, None, None, "Hi")


def test_the_alarm_does_not_wait_for_a_voice_that_hangs(talk, monkeypatch):
    alarms = []
    monkeypatch.setattr(Alarm, "sound", lambda _: alarms.append(1))
    user = User(talk)
    keys(talk, "<f12>")
    user.wait(4)
    assert alarms == [1]


@pytest.mark.parametrize("front", ["open_talk", "open_editor"])
def test_a_switch_says_an_urgent_phrase_during_a_call_and_then_stops_it(request, heard, front):
    user = User(mode := request.getfixturevalue(front)(**WAYS["stepping"]))
    choose(mode, WORDS)
    user.wait(3)
    choose(mode, "Urgent", "I'm choking.", "Yes")
    assert (heard, user.call.is_sounding) == ([WORDS, "I'm choking.", "Yes"], True)
    assert mode.sign.texts == [WORDS, "I'm choking."]
    choose(mode, "Stop the call…", "Stop the call")
    assert mode.sign is None


@pytest.mark.parametrize("way", ["one switch", "colours"])
def test_a_user_who_errs_once_in_twenty_seldom_completes_an_unwanted_alarm(way):
    """They rest after every tenth key, and have a try at cancelling in each step but the first."""
    draw, language, evidence = random.Random(1), Language(), Evidence()
    rows = [*talk_rows(language, ["word"] * 5, [("Hi", 0)], {}), help_row(language.replies)]
    spots = [(y, x) for y, row in enumerate(rows[:-1]) for x in range(len(row))]
    chances, call = {spot: 1 / (1 + sum(spot)) ** 3 for spot in spots}, (len(rows) - 1, 0)
    actions = begun = completed = 0
    while actions < 100_000:
        (wanted,), chosen = draw.choices(spots, chances.values()), None
        grid = Grid([*map(len, rows)], ScanTiming(1), 0)
        grid.is_resting = draw.random() < 0.1
        scanner = grid if way == "one switch" else Colours(chances, call, evidence)
        while chosen is None:
            actions += 1
            right = (grid.is_resting and scanner is grid) or switch_for(scanner, wanted)
            switch = 1 - right if draw.random() < 0.05 else int(right)
            if switch or scanner is not grid:
                chosen = scanner.press(switch, 0)
            else:
                grid.tick(10 * actions)
        if chosen == call:
            begun += 1
            countdown = Countdown(STEP, 0)
            tries = [now for now in (STEP, 2 * STEP) if draw.random() >= 0.05]
            completed += not any(map(countdown.is_cancelled_by_press, tries))
    assert begun > 20
    assert completed < actions / 5000


def test_a_spare_switch_is_given_a_phrase_on_the_screen_and_counts_once_when_held(editor, heard):
    change(editor, "spare_switches", "Add")
    assert editor.press_button("mouse2", 0)
    keys(editor, "pTurn me, please<enter><escape>")
    for when in (10, 10.5, 10.53, 10.56, 20):
        editor.press_button("mouse2", when)
    assert heard == ["Turn me, please"] * 2


def test_a_switch_that_writes_cannot_be_spare_too():
    text = 'switches = "grid"\n[spare_switches]\nspace = "call"\n3 = "yes"\n'
    found, (fault,), _ = interpret(text, check_usable)
    assert (found.switches, found.spare_switches) == ("grid", {"3": "yes"})
    assert "not spare" in str(fault)


def test_with_no_voice_the_call_fills_a_real_terminal_and_rings_again(terminal):
    quiet = "import main, core.speech.alarm as a; a.Alarm.sound = lambda _: 0; a.SECONDS = -2"
    program = f"{quiet}; import core.speech.system_voice as s; s._installed = tuple; main.main()"
    screen = terminal("talk", command=(sys.executable, "-c", program), env=IMPORTABLE)
    screen.send("\\").wait_for("Calling for help").wait_for("█")
    rings = screen.output.count(b"\a")
    eventually(lambda: screen.text and screen.output.count(b"\a") >= rings + 2)
    screen.send("\x1b").wait_for("NOT HEARD")


async def test_a_sign_leaves_no_list_and_has_both_last_lines(talk):
    async with (app := app_for(talk)).run_test() as pilot:
        await pilot.press("f12")
        assert not app.query_one("#list").display
        assert app.query_one("#status").region.bottom == 24
