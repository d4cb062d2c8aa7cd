"""`foreword eval`."""

import json
from pathlib import Path
from statistics import fmean
from typing import Any

import click
from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from core.policy import Level
from core.simulation import Tally, Typist, simulate
from core.user.settings import load_settings
from models.text.corpus import read_texts
from tui.commands.encoding import encoding_option, say_skipped
from tui.commands.options import FILE, engine_options, open_session, open_store
from tui.commands.progress import progress_bar
from tui.printable import printable

FIGURES = {"savings": "Keys saved %", "next_word": "Next word %", "limit": "Limit %"}


@click.command("eval")
@click.argument("files", nargs=-1, required=True, type=FILE)
@click.option("--window", type=click.IntRange(1, 1000), default=5, help="Suggestions on show.")
@click.option("--exact-case", is_flag=True, help="A pick must match in case too.")
@click.option("--fresh", is_flag=True, help="Words typed past in places 2 and on give way.")
@click.option("--learnt", is_flag=True, help="Use your learnt and blocked words.")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
@encoding_option
@engine_options
def command(
    files: tuple[Path, ...],
    window: int,
    exact_case: bool,
    fresh: bool,
    learnt: bool,
    as_json: bool,
    encoding: str | None,
    **options: Any,
) -> None:
    """Simulate typing each file, and report the keystrokes saved."""
    texts = {path: read_texts(path, encoding, say_skipped) for path in files}
    policy = load_settings().policy(Level.SAFE)
    session = open_session(policy, open_store() if learnt else None, **options)
    typist = Typist(window, exact_case, fresh)
    with progress_bar() as progress:
        tallies = {
            path: simulate(
                session.engine,
                progress.track(documents, description="Typing"),
                typist,
                session.policy,
            )
            for path, documents in texts.items()
        }
    means = {name: fmean(getattr(each, name) for each in tallies.values()) for name in FIGURES}
    if as_json:
        rows = [
            {"file": str(path), "words": tally.words}
            | {name: round(getattr(tally, name), 2) for name in FIGURES}
            for path, tally in tallies.items()
        ]
        summary = {f"mean_{name}": round(mean, 2) for name, mean in means.items()}
        click.echo(json.dumps({"window": window, "files": rows, **summary}))
    else:
        Console().print(_table(tallies, means))


def _table(tallies: dict[Path, Tally], means: dict[str, float]) -> Table:
    headers = (Column(header, justify="right") for header in ("Words", *FIGURES.values()))
    table = Table("File", *headers, box=box.SIMPLE_HEAD)
    for path, tally in tallies.items():
        figures = (f"{getattr(tally, name):.2f}" for name in FIGURES)
        table.add_row(Text(printable(path.name)), f"{tally.words:,}", *figures)
    if len(tallies) > 1:
        table.add_row("mean", "", *(f"{mean:.2f}" for mean in means.values()), style="bold")
    return table
