"""`foreword predict`."""

import json
from typing import Any

import click
from rich.console import Console

from core.editing.place import Place
from core.policy import OffenceLevel
from core.suggestion import BreakdownRow
from core.user.settings_file import load_settings
from models.text.tokens import fold, is_word
from tui.breakdown import render_breakdown, standing_lines
from tui.commands.options import engine_options, open_session, open_store
from tui.printable import printable

TABLE_LENGTH = 5


@click.command("predict")
@click.argument("text", nargs=-1, required=True)
@click.option(
    "-n", type=click.IntRange(1, 10**6), help="How many words. Default: 1; in a table, 5."
)
@click.option("--scores", is_flag=True, help="Print the score breakdown.")
@click.option("--partial", is_flag=True, help="The last word is only half typed.")
@click.option("--why", metavar="WORD", help="Say why this word ranks where it does.")
@click.option("--json", "as_json", is_flag=True, help="Print words and scores as JSON.")
@click.option("--safe/--no-safe", default=True, help="Mask profanity and slurs. Default: on.")
@engine_options
def command(
    text: tuple[str, ...],
    n: int | None,
    scores: bool,
    partial: bool,
    why: str | None,
    as_json: bool,
    safe: bool,
    **options: Any,
) -> None:
    """Print the word that is likeliest after TEXT, ignoring case and punctuation."""
    n = n or (TABLE_LENGTH if scores or as_json or why else 1)
    policy = load_settings().policy(OffenceLevel.SAFE if safe else OffenceLevel.EVERYTHING)
    session = open_session(policy, open_store, **options)
    language = session.model.language
    tokens = language.tokenizer.tokenize(" ".join(text))
    words = " ".join(map(fold, filter(is_word, tokens)))
    typed = words if partial else f"{words} "
    offer = session.suggest(Place(typed, len(typed)), n, bare=bool(words))
    standing = None if why is None else offer.standing(why)
    breakdown = standing.breakdown if standing else offer.explain()
    rows = breakdown.rows[:n]
    if as_json:
        report = {"context": words, "suggestions": [_record(row) for row in rows]}
        click.echo(json.dumps(report | ({"verdict": standing.verdict} if standing else {})))
    elif standing:
        click.echo("\n".join(map(printable, standing_lines(standing))))
    elif scores:
        console = Console()
        console.print(render_breakdown(breakdown._replace(rows=rows), console.width))
    else:
        for row in rows:
            click.echo(row.suggestion.shown)


def _record(row: BreakdownRow) -> dict[str, object]:
    mle = {str(order): row.match.mle[order] for order in (5, 4, 3, 2)}
    record: dict[str, object] = {"word": row.suggestion.shown, "score": row.score, "mle": mle}
    if row.base is None:
        return record | {"order": row.match.order, "discount": row.match.discount}
    parts = {"base": row.base, "factors": row.factors, "shares": row.shares, "fits": row.fits}
    return record | parts | {"typed": row.suggestion.typed}
