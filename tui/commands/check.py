"""`foreword check`."""

import json
import sys
from bisect import bisect_right
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import click

from core.checking.markup import Markup, markup_of
from core.proofreader import Proofreader
from core.session import Session
from core.user.settings_file import load_settings
from core.user.state import load_state
from models.errors import ForewordError, describe
from models.text.corpus import files_in
from models.text.decoding import STANDARD_INPUT, read_lines
from models.text.line_ends import line_starts
from tui.commands.encoding import encoding_option
from tui.commands.options import language_option, model_option, open_session, open_store
from tui.printable import printable, warn
from tui.screen.text.limits import check_size

LONG_WORK = 60_000  # bytes, which take a few seconds
OTHERS_FOLDERS = {"node_modules", "site-packages", "venv"}  # which hold other people's writing

OnProgress = Callable[[float], object]  # with the share of a file that is done


class Misspelling(NamedTuple):
    """A doubtful word and its place. The fields are the keys that `--json` prints."""

    file: str
    line: int
    column: int
    word: str
    replacements: list[str]

    def __str__(self) -> str:
        found = f"{self.file}:{self.line}:{self.column}: {' '.join(self.word.split())}"
        return f"{found} -> {', '.join(self.replacements)}" if self.replacements else found


@click.command("check")
@click.argument("paths", nargs=-1, type=click.Path(allow_dash=True, path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list.")
@click.option(
    "--markup",
    type=click.Choice([each.value for each in Markup]),
    help="How the texts are written. Default: by each file's name, or else markdown.",
)
@click.option(
    "--method",
    type=click.Choice(["mixture", "neural"]),
    help="With neural, neural mode's model has a say on real words. It is much slower.",
)
@encoding_option
@model_option
@language_option
def command(
    paths: tuple[Path, ...],
    as_json: bool,
    markup: str | None,
    method: str | None,
    encoding: str | None,
    model: Path | None,
    language: str | None,
) -> int:
    """List the words that may be misspelt in files, folders or standard input, with replacements.

    The status is 1 if there are any.
    """
    if not paths and sys.stdin.isatty():
        raise click.UsageError("name a file or a folder, or pipe a text in")
    files = list(dict.fromkeys(file for path in paths or [STANDARD_INPUT] for file in _files(path)))
    session = _open_session(model, language, method)
    proofreader, found, is_whole = Proofreader(session), [], True
    with _progress(files) as progress_of:
        for file in files:
            try:
                text = _read(file, encoding)
            except (ForewordError, OSError) as error:  # the other files are still checked
                warn(describe(error))
                is_whole = False
                continue
            is_whole &= not _tell_unchecked(session, str(file), text)
            kind = Markup(markup or markup_of(file) or Markup.MARKDOWN)
            for each in _misspellings(proofreader, str(file), text, kind, progress_of(file)):
                found.append(each._asdict())
                if not as_json:
                    print(printable(str(each)))  # the bar takes over this stream, but not Click's
    if as_json:
        click.echo(json.dumps(found))
    return 0 if is_whole and not found else 1


def _files(path: Path) -> list[Path]:
    """A file that was named, or the files of prose in a folder."""
    if not path.is_dir():
        return [path]
    files = (file for file in files_in(path) if file.is_dir() or markup_of(file))
    own = sorted(file for file in files if OTHERS_FOLDERS.isdisjoint(file.relative_to(path).parts))
    if not own:
        raise ForewordError(f"{path}: no file in it has a name that `check` knows, such as *.md")
    return own


def _open_session(model: Path | None, language: str | None, method: str | None) -> Session:
    settings = load_settings()
    policy = settings.policy(settings.level(load_state().safe_mode))
    session = open_session(policy, open_store, model=model, language=language, method=method)
    used = session.model.language
    if session.policy.language and not used.has_dictionary:
        raise ForewordError(f"{used.name} has no spelling check, for want of a dictionary")
    return session


@contextmanager
def _progress(files: list[Path]) -> Iterator[Callable[[Path], OnProgress]]:
    """For long work, a bar. It gives a function to tell of each file's progress."""
    sizes = {file: file.stat().st_size if file.is_file() else 0 for file in files}
    if sum(sizes.values()) < LONG_WORK or not sys.stderr.isatty():
        yield lambda _: lambda _: None
        return
    from tui.commands.progress import progress_bar  # Rich would slow every hook's start

    starts = dict(zip(sizes, accumulate(sizes.values(), initial=0), strict=False))
    with progress_bar() as bar:
        task = bar.add_task("Checking", total=sum(sizes.values()))
        yield (
            lambda file: (
                lambda share: bar.update(task, completed=starts[file] + share * sizes[file])
            )
        )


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


def _misspellings(
    proofreader: Proofreader, name: str, text: str, markup: Markup, on_progress: OnProgress
) -> Iterator[Misspelling]:
    def goes_on(offset: int) -> bool:
        on_progress(offset / len(text))
        return True

    starts = line_starts(text)
    for doubt in proofreader.doubts(text, 0, len(text), markup, goes_on, may_wait=True):
        line = bisect_right(starts, doubt.start)
        yield Misspelling(
            file=name,
            line=line,
            column=doubt.start - starts[line - 1] + 1,
            word=doubt.written,
            replacements=[each.text for each in doubt.replacements],
        )
