"""`foreword predict`."""

import json
from typing import Any

import click
from rich.console import Console

from core.policy import Level
from core.spacing import Place
from core.suggestion import Row
from core.user.settings import load_settings
from models.text.tokens import fold, is_word
from tui.breakdown import render_breakdown
from tui.commands.options import engine_options, open_session, open_store

TABLE_LENGTH = 5


@click.command("predict")
@click.argument("text", nargs=-1, required=True)
@click.option(
    "-n", type=click.IntRange(1, 10**6), help="How many words. Default: 1; in a table, 5."
)
@click.option("--scores", is_flag=True, help="Print the score breakdown.")
@click.option("--json", "as_json", is_flag=True, help="Print words and scores as JSON.")
@click.option("--safe/--no-safe", default=True, help="Mask profanity and slurs. Default: on.")
@engine_options
def command(
    text: tuple[str, ...], n: int | None, scores: bool, as_json: bool, safe: bool, **options: Any
) -> None:
    """Print the word that is likeliest after TEXT, ignoring case and punctuation."""
    n = n or (TABLE_LENGTH if scores or as_json else 1)
    policy = load_settings().policy(Level.SAFE if safe else Level.EVERYTHING)
    session = open_session(policy, open_store(), **options)
    tokens = session.engine.model.language.tokenizer.tokenize(" ".join(text))
    words = " ".join(map(fold, filter(is_word, tokens)))
    offer = session.suggest(Place(f"{words} ", len(words) + 1), n, bare=bool(words))
    breakdown = session.explain(offer)
    rows = breakdown.rows[:n]
    if as_json:
        click.echo(json.dumps({"context": words, "suggestions": [_record(row) for row in rows]}))
    elif scores:
        console = Console()
        console.print(render_breakdown(breakdown._replace(rows=rows), console.width))
    else:
        for row in rows:
            click.echo(row.suggestion.shown)


def _record(row: Row) -> dict[str, object]:
    mle = {str(order): row.match.mle[order] for order in (5, 4, 3, 2)}
    return {"word": row.suggestion.shown, "score": row.score, "mle": mle}
