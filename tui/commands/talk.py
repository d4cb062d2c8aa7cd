"""`foreword talk`."""

from typing import Any

import click

from tui.commands.screen import run_on_screen, screen_options
from tui.talk.talk import Talk


@click.command("talk")
@screen_options
def command(**options: Any) -> int:
    """Speak through the keyboard, or through switches."""
    return run_talk(**options)


def run_talk(**options: Any) -> int:
    """Run talk mode, and return the exit status."""
    return run_on_screen(lambda session, settings, _modes: Talk(session, settings), **options)
