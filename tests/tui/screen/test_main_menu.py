"""The Esc menu."""

import pytest

from tests.support import app_for, keys, shown


@pytest.fixture(params=["editor", "talk"])
def mode(request):
    return request.getfixturevalue(request.param)


def labels(mode):
    return [each.label for each in mode.notices.dialog.choices]


def open_group(mode, group):
    keys(mode, "<escape>")
    mode.perform(mode.notices.dialog.choices[labels(mode).index(f"{group}…")].run)


async def test_the_first_page_fits_the_smallest_screen(mode):
    async with (app := app_for(mode)).run_test(size=(50, 15)) as pilot:
        await pilot.press("escape")
        page = shown(app, "#dialog")
        assert all(f" {label} " in page for label in labels(mode))
        assert "More" not in page


def test_the_editors_first_page_has_what_is_needed_daily(editor):
    keys(editor, "<escape>")
    assert {"Save", "Open", "Quit", "Help", "Settings"} <= set(labels(editor))


@pytest.mark.parametrize("page", [None, "Edit"])
def test_every_actions_key_works_on_every_page(mode, page):
    ran, actions = [], {n: each for n, each in mode.keymap.actions.items() if each.menu_key}
    mode._handlers |= {name: lambda name=name: ran.append(name) for name in actions}
    for action in actions.values():
        if page:
            open_group(mode, page)
        else:
            keys(mode, "<escape>")
        mode.press(action.menu_key, action.menu_key)
    assert ran == list(actions)


def test_an_entry_is_listed_only_while_it_applies(editor):
    open_group(editor, "Edit")
    assert {"Cut", "Copy", "Redo", "Type a number"}.isdisjoint(labels(editor))
    keys(editor, "<escape>One two<f6><ctrl+a>")
    open_group(editor, "Edit")
    assert {"Cut", "Copy", "Redo"} <= set(labels(editor))
    keys(editor, "<backspace>")
    assert editor.notices.dialog.title == "Menu"


def test_an_action_is_found_by_part_of_its_name(editor):
    keys(editor, "One two<escape> all SEL")
    assert [(each.label, each.shortcut) for each in editor.notices.dialog.choices] == [
        ("Select all", "^A")
    ]
    keys(editor, "<enter>")
    assert editor.buffer.selected_text == "One two"
