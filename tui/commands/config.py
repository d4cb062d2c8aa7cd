"""`foreword config`."""

from dataclasses import replace

import click

from core.user import places
from core.user.settings import as_toml, load_settings
from tui.editor.editor_actions import editor_keymap
from tui.printable import printable
from tui.talk.talk_actions import talk_keymap


@click.command("config")
def command() -> None:
    """Show where the settings file is, and every setting in force, as TOML."""
    settings = load_settings()
    in_force = replace(
        settings, keys={**editor_keymap(settings).keys}, talk_keys={**talk_keymap(settings).keys}
    )
    file = places.settings_file()
    heading = [
        f"# Settings file: {file}{'' if file.exists() else ' (not made yet)'}",
        f"# Phrase bank: {places.phrases_file()}",
        f"# Other stored files: {places.data_folder()}",
    ]
    for line in [*heading, *as_toml(in_force)]:
        click.echo(printable(line))
