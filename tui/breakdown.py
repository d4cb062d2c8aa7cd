"""The score breakdown, as the editor's panel and `predict --scores` both draw it."""

from rich.console import Group, RenderableType
from rich.style import StyleType
from rich.table import Column, Table
from rich.text import Text

from core.suggestion import Breakdown, Explanation
from models.text.tokens import END, NUMBER, PAUSE, UNKNOWN
from tui.printable import printable

MARKER_NAMES = {END: "‹start›", PAUSE: ",", NUMBER: "‹number›", UNKNOWN: "‹unk›"}
ORDERS = (5, 4, 3, 2)


def bar(share: float, width: int, style: StyleType) -> Text:
    eighths = round(8 * width * min(share, 1))
    return Text("█" * (eighths // 8) + " ▏▎▍▌▋▊▉"[eighths % 8].strip(), style)


def percent(value: float) -> str:
    """Three significant figures, so that shown parts multiply out to the shown score."""
    if value >= 1e-5:
        return f"{100 * value:.3g}"
    return f"{100 * value:.1e}".replace("e-0", "e-") if value else "·"


def render_breakdown(
    breakdown: Breakdown, width: int, accent: StyleType = "cyan"
) -> RenderableType:
    context = " ".join(MARKER_NAMES.get(token, token) for token in breakdown.context)
    heading = Text.assemble(("Context  ", "dim"), (printable(context), "bold"))
    heading.append(f"   {breakdown.method}, in %", "dim")
    return Group(heading, _ngram_table(breakdown.rows, width, accent))


def _ngram_table(rows: list[Explanation], width: int, accent: StyleType) -> Table:
    numbers = [*(f"n{order}" for order in ORDERS), "won", "discount", "score"]
    columns = (Column(name, justify="right", no_wrap=True) for name in numbers)
    table = Table(Column("word", no_wrap=True), *columns, "", box=None, pad_edge=False)
    best = max((row.score for row in rows), default=0) or 1
    for row in rows:
        match = row.match
        table.add_row(
            Text(printable(row.suggestion.shown), "dim" if row.suggestion.censored else "bold"),
            *(Text(percent(match.mle[n]), "" if n == match.order else "dim") for n in ORDERS),
            f"n{match.order}",
            f"×{match.discount:.3g}",
            percent(row.score),
            bar(row.score / best, max(4, min(20, width - 70)), accent),
        )
    return table
