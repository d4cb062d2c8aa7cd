"""`foreword check`."""

import json
from bisect import bisect_right
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import click

from core.editing.place import Place
from core.proofreader import Proofreader
from core.session import Session
from core.user.settings import load_settings
from core.user.state import load_state
from models.errors import ForewordError
from models.text.decoding import read_lines
from models.text.line_ends import line_starts
from tui.commands.encoding import encoding_option
from tui.commands.options import FILE, language_option, model_option, open_session, open_store
from tui.printable import printable, warn
from tui.screen.text.limits import check_size

STRETCH = 3000  # characters checked at a time; a word that recurs within one seems a term


class Misspelling(NamedTuple):
    """A doubtful word and its place. The fields are the keys that `--json` prints."""

    file: str
    line: int
    column: int
    word: str
    replacements: list[str]

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}:{self.column}"
        return f"{place}: {self.word} -> {', '.join(self.replacements)}"


@click.command("check")
@click.argument("files", nargs=-1, required=True, type=FILE)
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list.")
@encoding_option
@model_option
@language_option
def command(
    files: tuple[Path, ...],
    as_json: bool,
    encoding: str | None,
    model: Path | None,
    language: str | None,
) -> int:
    """List the words that may be misspelt, with replacements. The status is 1 if there are any."""
    texts = {str(path): _read(path, encoding) for path in files}
    settings = load_settings()
    policy = settings.policy(settings.level(load_state().safe_mode))
    session = open_session(policy, open_store, model=model, language=language)
    language_used = session.model.language
    if session.policy.language and not language_used.has_dictionary:
        raise ForewordError(f"{language_used.name} has no spelling check, for want of a dictionary")
    unchecked = [name for name, text in texts.items() if _tell_unchecked(session, name, text)]
    found = []
    for name, text in texts.items():
        for misspelling in _misspellings(session, name, text):
            found.append(misspelling._asdict())
            if not as_json:
                click.echo(printable(str(misspelling)))
    if as_json:
        click.echo(json.dumps(found))
    return 1 if found or unchecked else 0


def _read(path: Path, encoding: str | None) -> str:
    lines = []
    size = 0
    for line in read_lines(path, encoding):
        lines.append(line)
        size += len(line)
        check_size(size, str(path))
    return "".join(lines)


def _tell_unchecked(session: Session, name: str, text: str) -> bool:
    """Name each language of a text that has no check, and say whether they are most of it."""
    workspace = session.workspace
    skipped = 0
    for code, spans in workspace.detector.spans(text, session.policy.language).items():
        language = workspace.model(code).language
        if not language.has_dictionary:
            notice = f"{name}: {language.name} has no spelling check, so its lines were skipped"
            warn(notice)
            skipped += sum(end - start for start, end in spans)
    return 2 * skipped > len(text.strip())


def _misspellings(session: Session, name: str, text: str) -> Iterator[Misspelling]:
    starts = line_starts(text)
    proofreader = Proofreader(session)
    for first in range(0, len(text), STRETCH):
        for word in proofreader.doubts(text, first, first + STRETCH):
            line = bisect_right(starts, word.start)
            offer = session.replacements(Place(text, word.end))
            yield Misspelling(
                file=name,
                line=line,
                column=word.start - starts[line - 1] + 1,
                word=word.written,
                replacements=[each.text for each in offer.suggestions],
            )
