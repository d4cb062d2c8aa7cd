"""`foreword [FILE]`."""

import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from core.learning.store import WordStore
from core.neural.installation import has_libraries, is_installed
from core.user import places
from core.user.settings import load_settings
from core.user.state import load_state
from models.errors import ForewordError
from models.text.tokens import split_lines
from tui.commands.encoding import encoding_option
from tui.commands.options import engine_options, open_session
from tui.editor.files.recovery import Orphan
from tui.editor.files.text_file import open_file
from tui.editor.neural_mode import NEURAL
from tui.printable import printable

TURN_SECONDS = 2e-4  # that a thread waits for Python's lock; by default a key could wait 5 ms


@click.command("edit")
@click.argument("file", required=False, type=Path)
@click.option("--private", is_flag=True, help="Learn nothing from what you write.")
@encoding_option
@engine_options
def command(file: Path | None, private: bool, encoding: str | None, **options: Any) -> int:
    """Write in FILE, or in a new document. This is the default command."""
    return run_editor(file, private=private, encoding=encoding, **options)


def run_editor(
    file: Path | None,
    *,
    private: bool = False,
    encoding: str | None = None,
    restoring: Orphan | None = None,
    **options: Any,
) -> int:
    settings = load_settings()
    opened = open_file(file, encoding)
    store = WordStore(places.words_file(), writable=True)
    state, is_asked_for = load_state(), options.get("method") == "neural"
    if options.get("method") is None and has_libraries():
        options["method"] = "neural"
    policy = replace(
        settings.policy(settings.level(state.safe_mode), is_watched=True),
        paused=frozenset() if (state.neural and is_installed()) or is_asked_for else NEURAL,
        private=private,
    )
    sys.setswitchinterval(TURN_SECONDS)
    with ThreadPoolExecutor(1) as pool:  # tables are read and checked while Textual is imported
        opening = pool.submit(open_session, policy, store, in_background=True, **options)
        from tui.editor.app import EditorApp
        from tui.editor.editor import Editor
    session = opening.result()
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        raise ForewordError("the editor needs a terminal; see `foreword --help` for the commands")
    editor = Editor(session, opened, settings)
    if restoring:
        editor.opener.open_rescue(restoring)
    app = EditorApp(editor)
    try:
        app.run()
    finally:
        if fate := editor.close():
            click.echo("\n".join(map(printable, split_lines(f"foreword: {fate}"))), err=True)
    return app.return_code or 0
