"""The score breakdown, as the editor's panel and `predict --scores` both draw it."""

from rich.console import Group, RenderableType
from rich.style import StyleType
from rich.table import Table
from rich.text import Text

from core.suggestion import Breakdown, Finding, Row
from models.text.tokens import END, NUMBER, PAUSE, UNKNOWN
from tui.printable import printable

MARKER_NAMES = {END: "‹start›", PAUSE: ",", NUMBER: "‹number›", UNKNOWN: "‹unk›"}
ORDERS = (5, 4, 3, 2)
WIDEST_BAR = 20


def bar(share: float, width: int, style: StyleType) -> Text:
    eighths = round(8 * width * min(share, 1))
    return Text("█" * (eighths // 8) + " ▏▎▍▌▋▊▉"[eighths % 8].strip(), style)


def percent(value: float, figures: int = 3) -> str:
    """Three significant figures, so that shown parts multiply out to the shown score."""
    if value >= 1e-5:
        return f"{100 * value:.{max(figures, 3 * (value > 0.1))}g}"
    return f"{100 * value:.1e}".replace("e-0", "e-") if value else "·"


def render_breakdown(
    breakdown: Breakdown, width: int, accent: StyleType = "cyan"
) -> RenderableType:
    context = " ".join(MARKER_NAMES.get(token, token) for token in breakdown.context)
    heading = Text.assemble(("Context ", "dim"), (printable(context), "bold"), no_wrap=True)
    heading.append(f"   {breakdown.method}, in %", "dim")
    parts: list[RenderableType] = [heading]
    cells = [_cells(row) for row in breakdown.rows]
    # A column of nothing but ×1 says nothing.
    names = [
        name
        for name in (cells[0] if cells else ())
        if name != "typed" or any(row[name].plain != "×1" for row in cells)
    ]
    if names and _width_of(cells, names) > width and "base" in names:
        parts.append(_table(breakdown.rows, cells, names[: names.index("base")], 0, accent))
        names = ["word", *names[names.index("base") :]]
    if names:
        parts.append(_table(breakdown.rows, cells, names, width - _width_of(cells, names), accent))
    return Group(*parts, *(_finding_line(each, width, accent) for each in breakdown.findings))


def _width_of(cells: list[dict[str, Text]], names: list[str]) -> int:
    return sum(max(len(name), *(row[name].cell_len for row in cells)) + 1 for name in names)


def _table(
    rows: list[Row],
    cells: list[dict[str, Text]],
    names: list[str],
    room: int,
    accent: StyleType,
) -> Table:
    """The named columns, and bars in the `room` that is left."""
    table = Table(box=None, pad_edge=False, padding=(0, 1, 0, 0))
    for name in names:
        table.add_column(name, justify="left" if name == "word" else "right", no_wrap=True)
    best = max(row.score for row in rows)
    for row, texts in zip(rows, cells, strict=True):
        bars = [bar(row.score / best, min(room, WIDEST_BAR), accent)] if room > 0 else []
        table.add_row(*(texts[name] for name in names), *bars)
    return table


def _cells(row: Row) -> dict[str, Text]:
    """A row's columns. From the base on, they read as the sum that gives the score."""
    match, suggestion = row.match, row.suggestion
    cells = {"word": Text(printable(suggestion.shown), "dim" if suggestion.censored else "bold")}
    for order in ORDERS:
        cells[f"n{order}"] = Text(
            percent(match.mle[order], 3 if row.base is None else 2),
            "bold" if order == match.order else "dim",
        )
    if row.base is None:
        cells |= {"won": Text(f"n{match.order}"), "discount": Text(f"×{match.discount:.3g}")}
    else:
        cells["base"] = Text(percent(row.base))
        cells |= {name: Text(f"×{factor:.3g}") for name, factor in row.factors.items()}
        cells |= {f"+{s}": Text(percent(part)) for s, part in row.shares.items()}
        cells["typed"] = Text(f"×{suggestion.typed:.2g}")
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
        entry.truncate(width - 10 - len(legend), overflow="ellipsis")
        if line.cell_len + entry.cell_len > width:
            break
        line.append_text(entry + "  ")
    line.rstrip()
    return line
