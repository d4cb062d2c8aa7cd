"""`foreword config`."""

from dataclasses import replace

import click

from core.user import places
from core.user.settings import as_toml, load_settings
from tui.editor.actions import ACTIONS
from tui.editor.keymap import Keymap
from tui.printable import printable


@click.command("config")
def command() -> None:
    """Show where the settings file is, and every setting in force, as TOML."""
    settings = load_settings()
    keys = Keymap(ACTIONS, settings).keys
    file = places.settings_file()
    heading = [
        f"# Settings file: {file}{'' if file.exists() else ' (not made yet)'}",
        f"# Other stored files: {places.data_folder()}",
    ]
    for line in (*heading, *as_toml(replace(settings, keys={**keys}))):
        click.echo(printable(line))
