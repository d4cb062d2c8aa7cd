"""`foreword learn`."""

from itertools import islice
from pathlib import Path

import click

from core.learning.sentences import SentenceReader
from models.errors import ForewordError
from models.model import Model
from models.text.corpus import find_files, read_all
from tui.commands.encoding import encoding_option, say_skipped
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
        raise ForewordError("no file was found")
    opened, store = Model(model), open_store(writable=True)
    reader = SentenceReader(opened)
    learnt = 0
    with progress_bar() as progress:
        tracked = progress.track(files, description="Learning")
        documents = read_all(tracked, say_skipped, strict=False)
        sentences = (sentence for each in documents for sentence in reader.whole(each.text))
        while batch := list(islice(sentences, BATCH)):
            learnt += store.learn_new(batch, opened.lexicon)
    click.echo(f"Learnt from {learnt:,} words of new text")
