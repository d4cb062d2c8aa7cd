"""The progress bar of the slow commands."""

from rich.console import Console
from rich.progress import Progress


def progress_bar() -> Progress:
    """On standard error, and gone afterwards, so that a result or an error stands alone."""
    console = Console(stderr=True)
    return Progress(console=console, transient=True, disable=not console.is_terminal)
