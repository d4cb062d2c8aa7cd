"""The live score breakdown."""

from rich.console import Console
from rich.style import Style

from tui.editor.widgets.canvas import Line, Span
from tui.editor.widgets.palette import Palette
from tui.editor.writer import Writer


def score_lines(editor: Writer, console: Console, palette: Palette, width: int) -> list[Line]:
    from tui.breakdown import render_breakdown  # Rich's tables would slow every start

    breakdown = editor.session.explain(editor.desk.suggester.offer())
    table = render_breakdown(breakdown, width - 2, Style(color=palette["key"].color))
    rows = console.render_lines(table, console.options.update_width(max(width - 2, 1)), pad=False)
    return [
        [
            Span("─ ", "faint"),
            Span("Scores ", "key"),
            Span(
                f"─ {editor.keymap.reach('why')} explains any word ", "faint", editor.handler("why")
            ),
            Span("─" * width, "faint"),
        ],
        *(
            [Span(" ", "text"), *(Span(part.text, part.style or "text") for part in row)]
            for row in rows
        ),
    ]
