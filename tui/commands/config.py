"""`foreword config`."""

from collections.abc import Iterator
from dataclasses import replace

import click

from core.user import places
from core.user.settings import SETTINGS, Changes, Settings
from core.user.settings_file import (
    as_toml,
    checked_path,
    checked_value,
    load_settings,
    name_hint,
    probably_meant,
    read_settings,
)
from core.user.settings_writer import save_changes
from models.errors import ForewordError
from tui.printable import printable, warn
from tui.screen.editor_actions import editor_keymap
from tui.screen.settings.checks import check_keys, check_usable
from tui.screen.talk_actions import talk_keymap


@click.group("config", invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """Show where the settings file is, and every setting in force; or get or set one."""
    if context.invoked_subcommand:
        return
    settings, file = _in_force(), places.settings_file()
    lines = [
        f"# Settings file: {file}{'' if file.exists() else ' (not made yet)'}",
        f"# Phrase bank: {places.phrases_file()}",
        f"# Other stored files: {places.data_folder()}",
    ]
    for name, setting in SETTINGS.items():
        lines += ["", f"# {setting.meaning}: {setting.kind.description}."]
        value = getattr(settings, name)
        lines += [f"[{name}]", *_entries(value)] if setting.kind.entry else _entries({name: value})
    for line in lines:
        click.echo(printable(line))


@command.command()
@click.argument("name")
def get(name: str) -> None:
    """Print a setting's value. NAME may be an entry of a heading, as in keys.save."""
    table, _, entry = _named(name).partition(".")
    value = getattr(_in_force(), table)
    if entry and entry not in value:
        raise ForewordError(f"{table} has no entry called {entry}")
    value = value[entry] if entry else value
    plain = value if isinstance(value, str) else as_toml(value)
    for line in _entries(value) if isinstance(value, dict) else [plain]:
        click.echo(printable(line))


@command.command("set", context_settings={"ignore_unknown_options": True})
@click.argument("name")
@click.argument("value")
def set_value(name: str, value: str) -> None:
    """Change a setting, and leave the rest of the file as it is."""
    table, _, entry = _named(name).partition(".")
    kind = SETTINGS[table].kind
    read = (kind.entry if entry and kind.entry else kind).read(value)
    try:
        checked_value(name, value if read is None else read)
    except ForewordError as error:
        guesses = probably_meant(name, value, is_text=True).values()
        hint = "".join(f"; did you mean {as_toml(each)}?" for each in guesses)
        raise ForewordError(f"{error}{hint}") from error
    _save({name: read})


@command.command()
@click.argument("name")
def unset(name: str) -> None:
    """Take a setting out of the file, so that it has its usual value."""
    _save({_named(name): None})


def _named(name: str) -> str:
    try:
        return checked_path(name)
    except ForewordError as error:
        raise ForewordError(f"{error}{name_hint(name)}") from error


def _save(changes: Changes) -> None:
    check_usable(read_settings(check_usable).settings.changed(changes))
    save_changes(changes)
    for fault in read_settings(check_usable).faults:
        warn(f"that is saved, but {places.settings_file()} has a slip elsewhere: {fault}")


def _in_force() -> Settings:
    settings = load_settings(check_keys)
    keys, talk_keys = editor_keymap(settings).keys, talk_keymap(settings).keys
    return replace(settings, keys={**keys}, talk_keys={**talk_keys})


def _entries(table: dict[str, object]) -> Iterator[str]:
    for name, value in table.items():
        is_bare = name.isascii() and name.isidentifier()
        yield f"{name if is_bare else as_toml(name)} = {as_toml(value)}"
