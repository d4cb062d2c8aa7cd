"""`foreword setup`."""

import click

from tui.commands.edit import run_editor


@click.command("setup")
def command() -> int:
    """Answer a few questions: writing or talking, the language, how you press, and the voice."""
    return run_editor(None, sets_up=True)
