"""`foreword [FILE]`."""

import sys
from pathlib import Path
from typing import Any

import click

from core.learning.store import WordStore
from core.neural.advisors import is_installed
from core.user import places
from core.user.settings import load_settings
from core.user.state import load_state
from models.errors import ForewordError
from tui.commands.encoding import encoding_option
from tui.commands.options import open_predictor, predictor_options
from tui.editor.app import EditorApp
from tui.editor.editor import Editor
from tui.editor.files.text_file import open_file


@click.command("edit")
@click.argument("file", required=False, type=Path)
@click.option("--private", is_flag=True, help="Learn nothing from what you write.")
@encoding_option
@predictor_options
def command(file: Path | None, private: bool, encoding: str | None, **options: Any) -> int:
    """Write in FILE, or in a new document. This is the default command."""
    settings = load_settings()
    opened = open_file(file, encoding)
    store = WordStore(places.words_file(), writable=True)
    state, is_asked_for = load_state(), options["method"] == "neural"
    if options["method"] is None and is_installed():
        options["method"] = "neural"
    predictor = open_predictor(settings, store, safe=state.safe_mode, in_background=True, **options)
    if predictor.neural:
        predictor.neural.is_on = state.neural or is_asked_for
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        raise ForewordError("the editor needs a terminal; see `foreword --help` for the commands")
    editor = Editor(predictor, opened, settings, private=private)
    app = EditorApp(editor)
    try:
        app.run()
    finally:
        if editor.close():
            click.echo("foreword: your unsaved text is kept; start again to restore it", err=True)
    return app.return_code or 0
