"""The two scanners. Time is whatever the test says that it is."""

import json
from itertools import chain

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.switches.colours import Colours
from core.switches.evidence import Evidence
from core.switches.figures import ScanFigures, load_figures, save_figures
from core.switches.grid import Grid, ScanTiming
from core.switches.layout import symbol_rows, talk_rows
from core.switches.pointer import Pointer
from core.talk.bank import shipped_bank
from models.language import Language
from tests.support import run


def places(grid, times):
    return [(grid.tick(now), grid.row, grid.column)[1:] for now in times]


def test_the_first_step_is_longer_and_an_empty_row_is_skipped():
    grid = Grid([2, 0, 3], ScanTiming(1, 0.5), 0)
    assert places(grid, [1.4, 1.5, 2.4, 2.5]) == [(0, None), (2, None), (2, None), (0, None)]
    assert grid.press(0, 2.6) is None
    assert places(grid, [4.0, 4.1]) == [(0, 0), (0, 1)]
    assert grid.press(1, 4.2) == (0, 1)


def test_a_late_tick_skips_no_place():
    assert places(Grid([2, 2, 2], ScanTiming(1), 0), [50, 50.5, 51]) == [
        (1, None),
        (1, None),
        (2, None),
    ]


def test_a_wrong_row_is_left_by_its_last_place_or_by_waiting():
    for waits in (False, True):
        grid = Grid([2, 2], ScanTiming(1, row_rounds=2), 0)
        grid.tick(1)
        grid.press(0, 1)
        places(grid, range(2, 8 if waits else 4))
        assert waits or grid.press(0, 3) is None
        assert (grid.row, grid.column) == (0, None)


def test_a_woken_scan_offers_the_call_then_its_row_and_then_the_top():
    grid = Grid([2, 2, 3], ScanTiming(1, rest_rounds=2), 0)
    assert [grid.tick(now) for now in range(1, 9)] == [True] * 6 + [False] * 2
    assert grid.press(0, 9) is None
    assert places(grid, [9.5, 10, 11, 12]) == [(2, 0), (2, None), (0, None), (1, None)]


def test_with_two_switches_only_an_idle_light_moves_by_itself_and_only_to_the_last_row():
    grid = Grid([2, 3, 2], ScanTiming(), 0)
    assert places(grid, [29, 30, 999]) == [(0, None), (2, None), (2, None)]
    assert [grid.press(0, 999) for _ in range(2)] == [None, None]
    assert not grid.tick(9999)
    assert [grid.press(switch, 9999) for switch in (1, 0, 0, 1)] == [*[None] * 3, (1, 2)]


CALL = (9, 0)


def presses_for(scanner, spot):
    count = 1
    while (chosen := scanner.press(scanner.marks[spot], 0)) is None:
        count += 1
        assert count < 60
    assert chosen == spot
    return count


def test_a_likely_key_takes_few_presses():
    chances = {(0, 0): 0.6, (0, 1): 0.25, (0, 2): 0.1, (0, 3): 0.05}
    assert [presses_for(Colours(chances, CALL, Evidence()), s) for s in chances][:2] == [1, 2]


@given(st.lists(st.floats(1e-4, 1), min_size=1, max_size=70), st.booleans(), st.data())
def test_every_key_stays_reachable_and_the_call_within_four_presses(odds, is_careful, data):
    chances, evidence = {(0, x): chance for x, chance in enumerate(odds)}, Evidence()

    def new_scan():
        return Colours(chances, CALL, evidence, is_careful=is_careful)

    scanner = new_scan()
    for switch in data.draw(st.lists(st.integers(0, 1), max_size=6)):
        scanner = new_scan() if scanner.press(switch, 0) else scanner
    if data.draw(st.booleans()):
        presses_for(scanner, (0, data.draw(st.integers(0, len(odds) - 1))))
        return
    chosen = []
    for _ in range(4):
        if spot := scanner.press(1, 0):
            chosen.append(spot)
            scanner = new_scan()
    assert chosen == [CALL] if is_careful else CALL in chosen


def test_after_a_wrong_choice_is_deleted_the_earlier_presses_still_count():
    keys, delete = {(0, x): 1.0 for x in range(32)}, (1, 0)
    evidence = Evidence()

    def new_scan(board):
        return Colours(evidence.weighed(keys | {delete: 0.01}, board, delete), CALL, evidence)

    wanted = (0, 9)
    afresh = presses_for(Colours(keys, CALL, Evidence()), wanted)
    scanner = new_scan("before")
    while [scanner.marks[each] for each in keys].count(1 - scanner.marks[wanted]) > 1:
        assert scanner.press(scanner.marks[wanted], 0) is None
    assert scanner.press(1 - scanner.marks[wanted], 0) not in (None, wanted)
    presses_for(new_scan("after"), delete)
    assert presses_for(new_scan("before"), wanted) <= afresh - 2


def test_the_chance_of_a_slip_follows_the_user():
    evidence = Evidence()
    for _ in range(100):
        evidence.note_choice((0, 0), {}, [{(0, 0)}] * 3)
    sure = evidence.slip
    for _ in range(100):
        evidence.note_choice((0, 0), {}, [{(0, 0)}, set(), {(0, 0)}])
    assert sure < 0.01 < 0.1 < evidence.slip


@pytest.mark.parametrize(("away", "chosen_at"), [(0.2, 1.2), (0.5, 2.2)])
def test_a_rest_survives_a_brief_stray(away, chosen_at):
    pointer = Pointer(dwell_seconds=1, bounce_seconds=0.15)
    pointer.move((0, 0), (5, 5), 0)
    pointer.move((0, 1), (9, 5), 0.7)
    pointer.move(None, (9, 2), 0.7 + away / 2)
    pointer.move((0, 0), (5, 5), 0.7 + away)
    assert pointer.progress(chosen_at - 0.25) == pytest.approx(0.75)
    assert [pointer.tick(chosen_at + late) for late in (-0.01, 0.01)] == [None, (0, 0)]


@pytest.mark.parametrize(
    ("delay", "corrections", "suitable"),
    [(0.65, 0, 1000), (1.1, 0, 1700), (0.2, 0, 800), (0.65, 15, 1500)],
)
def test_the_step_that_suits_follows_the_presses_and_the_corrections(delay, corrections, suitable):
    figures = ScanFigures(1200)
    for count in range(40):
        assert (figures.suitable_step_ms() is None) == (count < 30)
        figures.note_press(delay)
        figures.note_choice(is_correction=count < corrections)
    save_figures(figures)
    assert load_figures().suitable_step_ms() == suitable


@pytest.mark.parametrize("code", ["en", "es", "fr", "de", "pt", "it", "nl", "pl", "ru"])
def test_the_keyboard_has_every_letter_and_mark_of_the_languages_phrases(code):
    language = Language(code, {"keyboard": [" e" if code != "ru" else " "]})
    rows = talk_rows(language, [], [], {}) + symbol_rows(language)
    on_keys = {key.name for row in rows for key in row}
    used = set("".join(chain(*shipped_bank(language).values())).lower())
    assert used - on_keys <= set("\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}’…")


@pytest.mark.parametrize("mode", ["grid", "colours"])
def test_eval_counts_steps_and_presses(tmp_path, mode):
    def actions(*more):
        arguments = ("eval", tmp_path / "b.txt", "--model", tmp_path / "m", "--method", "backoff")
        return json.loads(run(*arguments, "--switches", mode, "--json", *more)[1])[
            "actions_per_character"
        ]

    (tmp_path / "a.txt").write_text("The cat sat on the mat.\n" * 3)
    (tmp_path / "b.txt").write_text("the cat sat on the mat\n" * 20)
    run("train", tmp_path / "a.txt", "-o", tmp_path / "m")
    plain = actions()
    assert 6 / 23 <= plain < 1  # each word is at or near the top: a press, or a row and a cell
    assert actions("--errors", 0.1) > plain
