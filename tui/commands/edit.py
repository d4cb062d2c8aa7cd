"""`foreword [FILE]`."""

from pathlib import Path
from typing import Any

import click

from core.session import Session
from core.user.settings import Settings
from core.user.settings_file import read_settings
from tui.commands import IS_DEFAULT
from tui.commands.encoding import encoding_option
from tui.commands.screen import run_on_screen, screen_options
from tui.editor.editor import Editor
from tui.screen.controller import Controller
from tui.screen.files.recovery import Orphan
from tui.screen.files.text_file import open_file
from tui.screen.mode_stack import ModeStack


@click.command("edit")
@click.argument("file", required=False, type=Path)
@screen_options
@encoding_option
def command(file: Path | None, encoding: str | None, **options: Any) -> int:
    """Write in FILE, or in a new document. This is the default command."""
    is_default = click.get_current_context().meta.get(IS_DEFAULT, False)
    if is_default and not file and read_settings().settings.start_in == "talk":
        from tui.commands.talk import run_talk

        return run_talk(**options)
    return run_editor(file, encoding=encoding, **options)


def run_editor(
    file: Path | None,
    *,
    encoding: str | None = None,
    restoring: Orphan | None = None,
    sets_up: bool = False,
    **options: Any,
) -> int:
    """Run the editor on a file, on a rescued text or with the setup, and return the exit status."""
    opened = open_file(file, encoding)

    def start(session: Session, settings: Settings, modes: ModeStack) -> Controller:
        def open_talk(ends_program: bool) -> None:
            from tui.talk.talk import Talk  # most runs never need it, and it slows the start

            modes.open(Talk.over(editor, ends_program=ends_program))

        editor = Editor(session, opened, settings, open_talk)
        if restoring:
            editor.opener.open_rescue(restoring)
        if sets_up:
            editor.set_up()
        return editor

    return run_on_screen(start, **options)
