"""The score breakdown, as the editor's panel and `predict --scores` both draw it."""

from collections.abc import Mapping

from rich.console import Group, RenderableType
from rich.style import StyleType
from rich.table import Table
from rich.text import Text

from core.suggestion import Breakdown, BreakdownRow, Finding, Standing
from models.text.tokens import END, NUMBER, PAUSE, UNKNOWN
from tui.printable import printable

MARKER_NAMES = {END: "‹start›", PAUSE: ",", NUMBER: "‹number›", UNKNOWN: "‹unk›"}
ORDERS = (5, 4, 3, 2)
ORDER_NAMES = [f"n{order}" for order in ORDERS]
WIDEST_BAR = 20
MEANINGS = {
    "n": "how often it followed the last 4, 3, 2 or 1 words in the corpus",
    "won": "the longest of those that has seen it",
    "discount": "0.4 for each word of context given up",
    "base": "how likely it is after the last words",
    "twins": "its other spellings",
    "typed": "fits the letters that you typed",
    "score": "the result",
}


def bar(share: float, width: int, style: StyleType) -> Text:
    """A bar that fills a share of so many cells, to an eighth of a cell."""
    eighths = round(8 * width * min(share, 1))
    return Text("█" * (eighths // 8) + " ▏▎▍▌▋▊▉"[eighths % 8].strip(), style)


def percent(value: float, figures: int = 3) -> str:
    """A probability in %. With three significant figures, the parts multiply out to the score."""
    if value >= 1e-5:
        if value > 0.1:
            figures = max(figures, 3)
        return f"{100 * value:.{figures}g}"
    return f"{100 * value:.1e}".replace("e-0", "e-") if value else "·"


def render_breakdown(
    breakdown: Breakdown, width: int, accent: StyleType = "cyan"
) -> RenderableType:
    """The context, a table of the columns that fit, their legend, and what the sources found."""
    context = " ".join(MARKER_NAMES.get(token, token) for token in breakdown.context)
    heading = Text.assemble(("Context ", "dim"), (printable(context), "bold"), no_wrap=True)
    heading.append(f"   {breakdown.method}, in %", "dim")
    parts: list[RenderableType] = [heading]
    cells = [_cells(row) for row in breakdown.rows]
    names = _fitting(cells, width) if cells else []
    if names:
        parts.append(_table(breakdown.rows, cells, names, width - _width_of(cells, names), accent))
    findings = (_finding_line(each, width, accent) for each in breakdown.findings)
    return Group(*parts, _legend(names, breakdown), *findings)


def standing_lines(standing: Standing) -> list[str]:
    """A word's verdict, and each part of its score with what that means."""
    lines = [standing.verdict]
    for row in standing.breakdown.rows:
        lines += ["", *row_lines(row, standing.breakdown.meanings)]
    return lines


def row_lines(row: BreakdownRow, meanings: Mapping[str, str]) -> list[str]:
    """Each part of one word's score on a line, with what it means."""
    lines = ["In %, from the top down: × multiplies, and + adds."]
    for name, cell in _cells(row).items():
        if name != "word" and name not in ORDER_NAMES:
            sign = "+" if name.startswith("+") else ""
            shown = sign + cell.plain.replace("·", "0")
            lines.append(f"{name.lstrip('+'):<9}{shown:<8}  {_meaning(name, meanings)}")
    return lines


def _meaning(name: str, meanings: Mapping[str, str]) -> str:
    name = name.lstrip("+")
    return meanings[name] if name in meanings else MEANINGS[name]


def _legend(names: list[str], breakdown: Breakdown) -> Text:
    shown = ["n5…n2" if name in ORDER_NAMES else name.lstrip("+") for name in names[1:-1]]
    legend = Text()
    for name in dict.fromkeys(shown):
        meaning = _meaning("n" if name == "n5…n2" else name, breakdown.meanings)
        legend.append(f"{name}: ", "bold").append(f"{meaning}; ", "dim")
    return legend.append("· ", "bold").append("is none.", "dim") if shown else legend


def _fitting(cells: list[dict[str, Text]], width: int) -> list[str]:
    """The columns that fit whole. Those that tell the least go first."""
    idle = [name for name in cells[0] if all(row[name].plain in ("×1", "·") for row in cells)]
    names = [name for name in cells[0] if name != "typed" or name not in idle]
    for name in (*idle, *ORDER_NAMES, "style", "you", "topic", "+you", *names[-2:0:-1]):
        if name in names[1:-1] and _width_of(cells, names) > width + 1:
            names.remove(name)
    return names


def _width_of(cells: list[dict[str, Text]], names: list[str]) -> int:
    return sum(max(len(name), *(row[name].cell_len for row in cells)) + 1 for name in names)


def _table(
    rows: list[BreakdownRow],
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
        bars = [bar(row.score / (best or 1), min(room, WIDEST_BAR), accent)] if room > 0 else []
        table.add_row(*(texts[name] for name in names), *bars)
    return table


def _cells(row: BreakdownRow) -> dict[str, Text]:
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
        cells |= {name: Text(f"×{fit:.3g}") for name, fit in row.fits.items()}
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
