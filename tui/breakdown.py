"""The score breakdown, as the editor's panel and `predict --scores` both draw it."""

from rich.console import Group, RenderableType
from rich.style import StyleType
from rich.table import Table
from rich.text import Text

from core.suggestion import Breakdown, Explanation, Finding
from models.text.tokens import END, NUMBER, PAUSE, UNKNOWN
from tui.printable import printable

MARKER_NAMES = {END: "‹start›", PAUSE: ",", NUMBER: "‹number›", UNKNOWN: "‹unk›"}
ORDERS = (5, 4, 3, 2)
WIDEST_BAR = 20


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
    heading = Text.assemble(("Context ", "dim"), (printable(context), "bold"), no_wrap=True)
    heading.append(f"   {breakdown.method}, in %", "dim")
    parts: list[RenderableType] = [heading]
    if breakdown.rows:
        parts.append(_table(breakdown.rows, width, accent))
    return Group(*parts, *(_finding_line(each, width, accent) for each in breakdown.findings))


def _table(rows: list[Explanation], width: int, accent: StyleType) -> Table:
    cells = [_cells(row) for row in rows]
    table = Table(box=None, pad_edge=False, padding=(0, 1, 0, 0))
    for name in cells[0]:
        table.add_column(name, justify="left" if name == "word" else "right", no_wrap=True)
    used = sum(max(len(name), *(row[name].cell_len for row in cells)) + 1 for name in cells[0])
    bar_width = min(max(width - used, 0), WIDEST_BAR)
    best = max(row.score for row in rows)
    for row, texts in zip(rows, cells, strict=True):
        table.add_row(*texts.values(), *[bar(row.score / best, bar_width, accent)][:bar_width])
    return table


def _cells(row: Explanation) -> dict[str, Text]:
    """A row's columns. From the base on, they read as the sum that gives the score."""
    match, suggestion = row.match, row.suggestion
    cells = {"word": Text(printable(suggestion.shown), "dim" if suggestion.censored else "bold")}
    for order in ORDERS:
        cells[f"n{order}"] = Text(percent(match.mle[order]), "" if order == match.order else "dim")
    cells["won"] = Text(f"n{match.order}")
    if row.base is None:
        cells["discount"] = Text(f"×{match.discount:.3g}")
    else:
        cells["base"] = Text(percent(row.base))
    cells |= {name: Text(f"×{factor:.3g}") for name, factor in row.factors.items()}
    return cells | {"score": Text(percent(row.score), "bold")}


def _finding_line(finding: Finding, width: int, accent: StyleType) -> Text:
    line = Text.assemble((f"{finding.title:<8}", "dim"), no_wrap=True, overflow="ellipsis")
    legend = f"{finding.legend}: " if finding.legend else ""
    line.append(legend, "dim")
    most = max((share or 0 for _, share in finding.entries), default=0)
    for label, share in finding.entries:
        entry = Text(printable(label))
        if share is not None:
            entry = Text.assemble(bar(share / most, 3, accent), (f" {share:.0%} ", "dim"), entry)
            entry.truncate((width - 8) // len(finding.entries) - 1, overflow="ellipsis")
        if line.cell_len + entry.cell_len <= width:
            line.append_text(entry + " " * (1 if share is not None else 2))
    line.rstrip()
    return line
