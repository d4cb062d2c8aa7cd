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
from models.text.tokens import LINE_END
from tui.commands.encoding import encoding_option
from tui.commands.options import FILE, language_option, model_option, open_session, open_store
from tui.printable import printable
from tui.screen.text.limits import check_size

STRETCH = 3000  # characters checked at a time; a word that recurs within one seems a term


class Report(NamedTuple):
    file: str
    line: int
    column: int
    word: str
    replacements: list[str]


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
    session, reports = open_session(policy, open_store, model=model, language=language), []
    language_used = session.model.language
    if session.policy.language and not language_used.has_dictionary:
        raise ForewordError(f"{language_used.name} has no spelling check, for want of a dictionary")
    unchecked = [name for name, text in texts.items() if _tell_unchecked(session, name, text)]
    for report in (each for name, text in texts.items() for each in _reports(session, name, text)):
        reports.append(report._asdict())
        if not as_json:
            file, line, column, word, replacements = report
            click.echo(printable(f"{file}:{line}:{column}: {word} -> {', '.join(replacements)}"))
    if as_json:
        click.echo(json.dumps(reports))
    return 1 if reports or unchecked else 0


def _read(path: Path, encoding: str | None) -> str:
    lines, size = [], 0
    for line in read_lines(path, encoding):
        lines.append(line)
        check_size(size := size + len(line), str(path))
    return "".join(lines)


def _tell_unchecked(session: Session, name: str, text: str) -> bool:
    """Name each language of a text that has no check, and say whether they are most of it."""
    skipped = 0
    for code, spans in session.workspace.detector.spans(text, session.policy.language).items():
        language = session.workspace.model(code).language
        if not language.has_dictionary:
            notice = f"{name}: {language.name} has no spelling check, so its lines were skipped"
            click.echo(f"foreword: {printable(notice)}", err=True)
            skipped += sum(end - start for start, end in spans)
    return 2 * skipped > len(text.strip())


def _reports(session: Session, name: str, text: str) -> Iterator[Report]:
    starts = [0, *(end.end() for end in LINE_END.finditer(text))]
    proofreader = Proofreader(session)
    for first in range(0, len(text), STRETCH):
        for word in proofreader.doubts(text, first, first + STRETCH):
            line = bisect_right(starts, word.start)
            listed = [each.text for each in session.replacements(Place(text, word.end)).suggestions]
            yield Report(name, line, word.start - starts[line - 1] + 1, word.written, listed)
