"""The manual's links lead somewhere, and it has every setting, command and key."""

import re
import textwrap
import tomllib
from dataclasses import fields
from pathlib import Path

import click
import pytest
from markdown_it import MarkdownIt

from core.session import Session
from core.user import places
from core.user.settings import Settings
from core.user.settings_file import load_settings
from core.workspace import Workspace
from tests.support import listed
from tui import cli
from tui.screen.editor_actions import editor_keymap
from tui.screen.talk_actions import talk_keymap

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(DOCS.rglob("*.md"))]
MANUAL = sorted(DOCS.glob("*.md"))
MARKDOWN = MarkdownIt().enable("table")


def read(page):
    return page.read_text(encoding="utf-8")


def links(page):
    for block in MARKDOWN.parse(read(page)):
        for token in block.children or ():
            if target := token.attrs.get("href") or token.attrs.get("src"):
                yield target


def anchors(page):
    """Each heading's anchor, as GitHub makes it."""
    tokens = MARKDOWN.parse(read(page))
    headings = [tokens[n + 1].content for n, t in enumerate(tokens) if t.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def table_rows(page):
    """The cells of each row, without the marks around code."""
    lines = [line for line in read(page).splitlines() if line.startswith("| ")]
    for line in lines:
        cells = [cell.strip() for cell in line.strip("|").split("|")]
        yield [re.sub(r"(`+) ?(.+?) ?\1", r"\2", cell) for cell in cells]


def commands(group=cli.foreword, path="foreword"):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        yield f"{path} {name}", command
        if isinstance(command, click.Group):
            yield from commands(command, f"{path} {name}")


def assert_keys_are_listed(actions, page):
    rows = {row[-1]: row for row in table_rows(page)}
    for name, action in actions.items():
        _, keys, menu_key, _ = rows[name]
        listed = {key.lower().replace(" ", "") for key in keys.split(" or ")}
        assert {key.replace("escape", "esc") for key in action.keys} <= listed, name
        assert menu_key == action.menu_key or not action.menu_key, name


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_relative_link_and_anchor_resolves(page):
    broken = []
    for link in links(page):
        if link.startswith("https://"):
            continue
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []


def test_the_readme_leads_to_every_page():
    linked = {ROOT / link for link in links(ROOT / "README.md")}
    assert set(DOCS.rglob("*.md")) <= linked


def test_every_setting_is_listed_with_its_default():
    defaults = {row[0]: row[1] for row in table_rows(DOCS / "settings.md")}
    for setting in fields(Settings):
        written = defaults[setting.name] or "{}"
        assert tomllib.loads(f"value = {written}")["value"] == setting.default_factory()


def test_every_example_of_settings_is_accepted():
    pages = [page for page in MANUAL if page.name != "other-editors.md"]  # its TOML is Helix's
    examples = re.findall(r"```toml\n(.*?)```", "".join(map(read, pages)), re.DOTALL)
    assert examples
    places.settings_file().parent.mkdir(parents=True, exist_ok=True)
    for example in examples:
        places.settings_file().write_text(textwrap.dedent(example), encoding="utf-8")
        settings = load_settings()
        editor_keymap(settings)
        talk_keymap(settings)


def test_every_command_and_option_is_in_the_manual():
    manual = "".join(map(read, MANUAL))
    written = set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", manual))
    for name, command in commands():
        assert name in manual
        for option in command.params:
            if isinstance(option, click.Option):
                assert written & {*option.opts, *option.secondary_opts}, (name, option.name)


def test_every_key_of_the_editor_is_listed():
    assert_keys_are_listed(editor_keymap(Settings()).actions, DOCS / "keys.md")


def test_every_key_that_differs_in_talk_mode_is_listed():
    actions = talk_keymap(Settings()).actions
    editors = editor_keymap(Settings()).actions
    own = {name: action for name, action in actions.items() if action != editors.get(name)}
    assert_keys_are_listed(own, DOCS / "talk.md")


def test_the_architecture_pages_examples_work(english, monkeypatch):
    page = read(DOCS / "internals" / "architecture.md")
    source, front_end = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    exec(front_end, {})
    defined = {}
    exec(source, defined)
    monkeypatch.setattr("core.prediction.engine.SOURCES", [defined["Drinks"]])
    monkeypatch.setattr("core.prediction.methods.SOURCES", [defined["Drinks"]])
    assert listed(Session(Workspace(english)), "A cup of ")[:2] == ["yerbamate", "cocoa"]
