"""The two scanners. Time is whatever the test says that it is."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.switches.colours import Colours
from core.switches.grid import Grid, ScanTiming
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


def test_it_rests_after_idle_rounds_and_the_press_that_wakes_it_chooses_nothing():
    grid = Grid([1, 1], ScanTiming(1, rest_rounds=2), 0)
    assert [grid.tick(now) for now in range(1, 7)] == [True] * 4 + [False] * 2
    assert grid.press(0, 7) is None
    assert grid.press(0, 7.5) == (0, 0)


def test_with_two_switches_nothing_is_timed():
    grid = Grid([2, 3], ScanTiming(), 0)
    assert not grid.tick(999)
    assert [grid.press(switch, 0) for switch in (0, 1, 0, 0, 1)] == [*[None] * 4, (1, 2)]


def presses_for(scanner, spot):
    count = 1
    while (chosen := scanner.press(scanner.marks[spot], 0)) is None:
        count += 1
        assert count < 40
    assert chosen == spot
    return count


def test_a_likely_key_takes_few_presses():
    chances = {(0, 0): 0.5, (0, 1): 0.25, (0, 2): 0.125, (0, 3): 0.125}
    assert [presses_for(Colours(chances), spot) for spot in chances][:2] == [1, 2]


@given(st.lists(st.floats(1e-4, 1), min_size=2, max_size=70), st.data())
def test_every_key_stays_reachable_after_wrong_presses(chances, data):
    scanner = Colours({(0, x): chance for x, chance in enumerate(chances)})
    for switch in data.draw(st.lists(st.integers(0, 1), max_size=4)):
        scanner.press(switch, 0)
    presses_for(scanner, (0, data.draw(st.integers(0, len(chances) - 1))))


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
