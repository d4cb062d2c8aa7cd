"""`foreword eval`."""

import json
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import Any
from unicodedata import normalize

import click
from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from core.policy import OffenceLevel
from core.simulation.exact_typist import KeyTally, simulate_keys
from core.simulation.ideal_typist import IdealTypist, WordTally, simulate
from core.simulation.switch_user import SwitchTally, simulate_switches
from core.user.settings_file import load_settings
from models.text.corpus import read_texts
from tui.commands.encoding import encoding_option, say_skipped
from tui.commands.options import FILE, engine_options, open_session, open_store
from tui.commands.progress import progress_bar
from tui.printable import printable

# Each figure's name in a tally and in JSON, and its heading.
FIGURES = {"savings": "Keys saved %", "next_word": "Next word %", "limit": "Limit %"}
PHRASE_FIGURES = {"savings": "Keys saved %", "phrases_right": "Phrases right %"}
KEY_FIGURES = {"savings": "All keys saved %", "repairs_in_1000_takes": "Repairs in 1,000"}
SWITCH_FIGURES = {"actions_per_character": "Actions a character"}


@click.command("eval")
@click.argument("files", nargs=-1, required=True, type=FILE)
@click.option("--window", type=click.IntRange(1, 1000), default=5, help="Suggestions on show.")
@click.option("--phrases", type=click.IntRange(0, 1000), default=0, help="Phrases on show too.")
@click.option("--exact-case", is_flag=True, help="A pick must match in case too.")
@click.option("--fresh", is_flag=True, help="Words typed past in places 2 and on give way.")
@click.option("--learnt", is_flag=True, help="Use your learnt and blocked words.")
@click.option("--keys", is_flag=True, help="Count every key: capitals, punctuation and repairs.")
@click.option("--switches", type=click.Choice(("grid", "colours")), help="Count switch actions.")
@click.option(
    "--errors", type=click.FloatRange(0, 0.1), default=0, help="The share that are wrong."
)
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
@encoding_option
@engine_options
def command(
    files: tuple[Path, ...],
    window: int,
    phrases: int,
    exact_case: bool,
    fresh: bool,
    learnt: bool,
    keys: bool,
    switches: str | None,
    errors: float,
    as_json: bool,
    encoding: str | None,
    **options: Any,
) -> None:
    """Simulate typing each file, and report the keystrokes saved."""
    if (keys and switches) or (errors and not switches):
        raise click.UsageError("--switches does not go with --keys, and --errors needs it")
    if keys and phrases:
        raise click.UsageError("--phrases does not go with --keys")
    texts = {path: read_texts(path, encoding, say_skipped, keeps_markdown=keys) for path in files}
    policy = replace(load_settings().policy(OffenceLevel.SAFE), fresh_seconds=0 if fresh else None)
    session = open_session(policy, open_store if learnt else lambda _: None, **options)
    language = session.model.language
    session.change_policy(language=language.code)
    typist = IdealTypist(window, exact_case, fresh, phrases)

    def measure(documents: Iterable[str]) -> WordTally | KeyTally | SwitchTally:
        if switches:
            return simulate_switches(session, documents, switches, errors, min(window, 5), phrases)
        if keys:
            return simulate_keys(session, (normalize("NFC", text) for text in documents), window)
        return simulate(session.workspace, documents, typist, session.policy)

    with progress_bar() as progress:
        tallies = {
            path: measure(progress.track(documents, description="Typing"))
            for path, documents in texts.items()
        }
    figures, count = (KEY_FIGURES, "takes") if keys else (FIGURES, "words")
    if phrases:
        figures = PHRASE_FIGURES
    if switches:
        figures, count = SWITCH_FIGURES, "characters"
    rows = [
        {"file": str(path), count: getattr(tally, count)}
        | {name: round(getattr(tally, name), 2) for name in figures}
        | ({"repairs": tally.repairs} if isinstance(tally, KeyTally) else {})
        for path, tally in tallies.items()
    ]
    means = {name: fmean(getattr(each, name) for each in tallies.values()) for name in figures}
    if as_json:
        summary = {f"mean_{name}": round(mean, 2) for name, mean in means.items()}
        if switches:
            summary |= {name: round(mean, 3) for name, mean in means.items()}
        click.echo(json.dumps({"window": window, "files": rows, **summary}))
    else:
        Console().print(_table(rows, count, figures, means))


def _table(
    rows: list[dict[str, Any]], count: str, figures: dict[str, str], means: dict[str, float]
) -> Table:
    headers = (Column(header, justify="right") for header in (count.title(), *figures.values()))
    table = Table("File", *headers, box=box.SIMPLE_HEAD)
    for row in rows:
        name = Text(printable(Path(row["file"]).name))
        table.add_row(name, f"{row[count]:,}", *(f"{row[figure]:.2f}" for figure in figures))
    if len(rows) > 1:
        table.add_row("mean", "", *(f"{mean:.2f}" for mean in means.values()), style="bold")
    return table
