"""The live score breakdown."""

from rich.console import Console
from rich.style import Style

from tui.breakdown import render_breakdown
from tui.screen.controller import Controller
from tui.screen.styled_text import Line, StyledText


def score_lines(editor: Controller, width: int, console: Console, accent: Style) -> list[Line]:
    """A heading, and below it how each listed word was scored."""
    table = render_breakdown(editor.offer.explain(), width - 2, accent)
    rows = console.render_lines(table, console.options.update_width(max(width - 2, 1)), pad=False)
    heading = [
        StyledText("─ ", "faint"),
        StyledText("Scores ", "key"),
        StyledText(
            f"─ {editor.keymap.reach('why')} explains any word ", "faint", editor.handler("why")
        ),
        StyledText("─" * width, "faint"),
    ]
    lines = [heading]
    for row in rows:
        lines.append(
            [
                StyledText(" ", "text"),
                *(StyledText(part.text, part.style or "text") for part in row),
            ]
        )
    return lines
