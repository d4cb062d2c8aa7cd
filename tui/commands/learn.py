"""`foreword learn`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import click

from core.learning.origins import origins_with
from core.learning.sentence_reader import Sentence
from core.policy import Policy
from core.prediction.engine import Engine
from core.session import Session
from models.errors import ForewordError
from models.text.corpus import find_files, read_all
from tui.commands.encoding import encoding_option, say_skipped
from tui.commands.options import language_option, model_option, open_session, open_store
from tui.commands.progress import progress_bar

BATCH = 2000  # sentences a transaction, so that an open editor is never locked out for long


@click.command("learn")
@click.argument("paths", nargs=-1, required=True, type=Path)
@encoding_option
@model_option
@language_option
def command(paths: tuple[Path, ...], encoding: str | None, **choices: Any) -> None:
    """Learn your words from your earlier writing. No sentence is learnt twice."""
    files = find_files(paths, encoding)
    if not files:
        raise ForewordError("no file was found")
    session = open_session(
        Policy(), partial(open_store, writable=True), without=("lstm",), **choices
    )
    waiting: dict[Engine, list[Sentence]] = defaultdict(list)
    learnt = 0
    with progress_bar() as progress:
        tracked = progress.track(files, description="Learning")
        documents = read_all(tracked, say_skipped, strict=False)
        for engine, sentence in _sentences(session, (each.text for each in documents)):
            waiting[engine].append(sentence)
            if len(waiting[engine]) == BATCH:
                learnt += _learn(engine, waiting.pop(engine))
        learnt += sum(_learn(engine, sentences) for engine, sentences in waiting.items())
    click.echo(f"Learnt from {learnt:,} words of new text")


def _sentences(session: Session, texts: Iterable[str]) -> Iterator[tuple[Engine, Sentence]]:
    """The sentences of some texts, each with the engine of its line's language."""
    workspace = session.workspace
    for text in texts:
        for code, spans in workspace.detector.spans(text, session.policy.language).items():
            engine, origins = workspace.engine(code), bytes(origins_with(spans, len(text)))
            yield from ((engine, each) for each in engine.sentences.kept(text, origins))


def _learn(engine: Engine, sentences: list[Sentence]) -> int:
    store = engine.words.store
    assert store
    return store.learn_new(sentences, engine.model.lexicon)
