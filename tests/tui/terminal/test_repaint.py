"""What reaches the terminal when only the changed rows are sent."""

import asyncio
import random
from contextlib import asynccontextmanager
from itertools import count
from types import SimpleNamespace

import pyte
import pytest
from textual import events

from tests.support import app_for
from tui.terminal import terminal_app

SIZES = [(80, 24), (50, 15), (160, 30)]
# Text, the score panel, a menu, a prompt, Help and another theme: each moves other parts.
KEYS = [["t"], ["h", "e"], ["space"], ["tab"], ["enter"], ["backspace"], ["up"], ["f8"]]
KEYS += [["escape"], ["escape"], ["ctrl+f"], ["f12"], ["escape", ":", "1", "1", "2"]]


def record_paints(app):
    """The list that each paint's escape codes are added to."""
    paints = []

    def display(_screen, update):
        if update:
            paints.append(update.render_segments(app.console))

    app._display = display
    return paints


def cells(paints, size):
    """Each cell of a terminal that has been sent some paints, with its colours."""
    screen = pyte.Screen(*size)
    pyte.Stream(screen).feed("".join(paints).replace("\n", "\r\n"))
    return [[screen.buffer[y][x] for x in range(size.width)] for y in range(size.height)]


def space_changes(monkeypatch, seconds):
    """Have each change of the screen seem to come so long after the last."""
    clock = count(1, seconds)
    monkeypatch.setattr(terminal_app, "time", SimpleNamespace(monotonic=lambda: next(clock)))


def is_busy(app):
    widgets = app.screen.walk_children(with_self=True)
    has_messages = any(each.message_queue_size for each in (app, *widgets))
    return has_messages or any(each._layout_required for each in widgets)


async def wait_for_whole_screen(app, paints):
    """Wait until the paints add up to what a whole new one would show, and keep only that."""
    for _ in range(200):
        await asyncio.sleep(0.01)  # Pilot's pause would itself paint what is waiting
        if not is_busy(app):
            whole = app.screen._compositor.render_full_update().render_segments(app.console)
            if cells(paints, app.size) == cells([whole], app.size):
                paints[:] = [whole]
                return
    pytest.fail("a change was never painted")


@asynccontextmanager
async def painted_app(controller, size=(80, 24)):
    """A running app whose first screen has been painted: its pilot, and the list of its paints."""
    app = app_for(controller)
    paints = record_paints(app)
    async with app.run_test(size=size) as pilot:
        await wait_for_whole_screen(app, paints)
        yield pilot, paints


@pytest.mark.parametrize(("seed", "seconds"), [(0, 1), (1, 1), (2, 0)])
async def test_the_changed_rows_add_up_to_the_whole_screen(editor, monkeypatch, seed, seconds):
    space_changes(monkeypatch, seconds)
    chance = random.Random(seed)
    async with painted_app(editor) as (pilot, paints):
        for step in range(1, 31):
            for key in chance.choice(KEYS):
                pilot.app.post_message(events.Key(key, " " if key == "space" else None))
            if step % 10 == 0:
                await pilot.resize_terminal(*chance.choice(SIZES))
            await wait_for_whole_screen(pilot.app, paints)


async def test_a_key_is_painted_with_its_words_before_anything_else_runs(editor, monkeypatch):
    space_changes(monkeypatch, 1)
    async with painted_app(editor) as (pilot, paints):
        await pilot.app.on_event(events.Key("q", "q"))
        _, paint = paints
        assert editor.suggestions[1].text in paint
        assert "Col 2" in paint


async def test_changes_that_crowd_are_painted_together(editor, monkeypatch):
    space_changes(monkeypatch, 0.001)
    async with painted_app(editor) as (pilot, paints):
        for letter in "quick":
            await pilot.app.on_event(events.Key(letter, letter))
        assert len(paints) == 1
        await wait_for_whole_screen(pilot.app, paints)
        assert "Col 6" in paints[0]


async def test_an_unchanged_row_fills_a_screen_that_has_grown(editor):
    async with painted_app(editor, size=(50, 15)) as (pilot, paints):
        await pilot.resize_terminal(100, 15)
        await wait_for_whole_screen(pilot.app, paints)
        blank_row = cells(paints, pilot.app.size)[5]
        assert blank_row[-1].bg == blank_row[0].bg != "default"
