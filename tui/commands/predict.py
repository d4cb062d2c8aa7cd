"""`foreword predict`."""

import json
from dataclasses import replace
from typing import Any

import click
from rich.console import Console

from core.context import context_of_words
from core.selection.safe_mode import Level
from core.suggestion import Explanation
from core.user.settings import load_settings
from tui.breakdown import render_breakdown
from tui.commands.options import open_predictor, open_store, predictor_options

TABLE_LENGTH = 5


@click.command("predict")
@click.argument("text", nargs=-1, required=True)
@click.option(
    "-n", type=click.IntRange(1, 10**6), help="How many words. Default: 1; in a table, 5."
)
@click.option("--scores", is_flag=True, help="Print the score breakdown.")
@click.option("--json", "as_json", is_flag=True, help="Print words and scores as JSON.")
@click.option("--safe/--no-safe", default=True, help="Mask profanity and slurs. Default: on.")
@predictor_options
def command(
    text: tuple[str, ...], n: int | None, scores: bool, as_json: bool, safe: bool, **options: Any
) -> None:
    """Print the word that is likeliest after TEXT, ignoring case and punctuation."""
    n = n or (TABLE_LENGTH if scores or as_json else 1)
    context = context_of_words(" ".join(text))
    level = Level.SAFE if safe else Level.EVERYTHING
    predictor = open_predictor(load_settings(), open_store(), level=level, **options)
    breakdown = predictor.explain(context, n)
    rows = breakdown.rows[:n]
    if as_json:
        words = " ".join(context.passage.before.split())
        click.echo(json.dumps({"context": words, "suggestions": [_record(row) for row in rows]}))
    elif scores:
        console = Console()
        console.print(render_breakdown(replace(breakdown, rows=rows), console.width))
    else:
        for row in rows:
            click.echo(row.suggestion.shown)


def _record(row: Explanation) -> dict[str, object]:
    mle = {str(order): row.match.mle[order] for order in (5, 4, 3, 2)}
    return {"word": row.suggestion.shown, "score": row.score, "mle": mle}
