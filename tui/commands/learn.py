"""`foreword learn`."""

from itertools import islice
from pathlib import Path

import click

from core.learning.lesson import sentences_of
from models.errors import ForewordError
from models.model import Model
from models.text.corpus import find_files, read_documents
from tui.commands.encoding import encoding_option
from tui.commands.options import model_option, open_store
from tui.commands.progress import progress_bar

BATCH = 2000  # sentences a transaction, so that an open editor is never locked out for long


@click.command("learn")
@click.argument("paths", nargs=-1, required=True, type=Path)
@encoding_option
@model_option
def command(paths: tuple[Path, ...], encoding: str | None, model: Path | None) -> None:
    """Learn your words from your earlier writing. No sentence is learnt twice."""
    files = find_files(paths, encoding)
    if not files:
        raise ForewordError("no text, Markdown or JSON Lines file was found")
    lexicon, store = Model(model).lexicon, open_store(writable=True)
    learnt = 0
    with progress_bar() as progress:
        sentences = (
            sentence
            for file in progress.track(files, description="Learning")
            for document in read_documents(file)
            for sentence in sentences_of(document.text, lexicon)
        )
        while batch := list(islice(sentences, BATCH)):
            learnt += store.learn_new(batch, lexicon)
    click.echo(f"Learnt from {learnt:,} words of new text")
