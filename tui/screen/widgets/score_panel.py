"""The live score breakdown."""

from rich.console import Console
from rich.style import Style

from tui.screen.controller import Controller
from tui.screen.widgets.canvas import Line, Span
from tui.screen.widgets.palette import Palette


def score_lines(editor: Controller, console: Console, palette: Palette, width: int) -> list[Line]:
    from tui.breakdown import render_breakdown  # Rich's tables would slow every start

    breakdown = editor.document.suggester.offer().explain()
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
