"""`foreword config`."""

from dataclasses import replace

import click

from core.user import places
from core.user.settings import as_toml, load_settings
from tui.printable import printable
from tui.screen.actions import GROUPS
from tui.screen.keymap import Keymap
from tui.talk.actions import talk_keymap


@click.command("config")
def command() -> None:
    """Show where the settings file is, and every setting in force, as TOML."""
    settings = load_settings()
    keys = Keymap(GROUPS, settings.keys, settings).keys
    file = places.settings_file()
    heading = [
        f"# Settings file: {file}{'' if file.exists() else ' (not made yet)'}",
        f"# Phrase bank: {places.phrases_file()}",
        f"# Other stored files: {places.data_folder()}",
    ]
    for line in (
        *heading,
        *as_toml(replace(settings, keys={**keys}, talk_keys={**talk_keymap(settings).keys})),
    ):
        click.echo(printable(line))
