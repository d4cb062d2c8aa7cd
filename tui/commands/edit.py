"""`foreword [FILE]`."""

import sys
from pathlib import Path
from typing import Any

import click

from core.user.state import load_state
from models.errors import ForewordError
from tui.commands.options import open_predictor, predictor_options
from tui.editor.app import EditorApp
from tui.editor.editor import Editor
from tui.editor.files.text_file import open_file


@click.command("edit")
@click.argument("file", required=False, type=Path)
@predictor_options
def command(file: Path | None, **options: Any) -> int:
    """Write in FILE, or in a new document. This is the default command."""
    editor = Editor(open_predictor(safe=load_state().safe_mode, **options), open_file(file))
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        raise ForewordError("the editor needs a terminal; see `foreword --help` for the commands")
    app = EditorApp(editor)
    app.run()
    return app.return_code or 0
