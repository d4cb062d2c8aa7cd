"""The progress bar of the slow commands."""

from rich.console import Console
from rich.progress import Progress


def progress_bar() -> Progress:
    """A bar on standard error. It goes afterwards, so that a result or an error stands alone."""
    console = Console(stderr=True)
    return Progress(console=console, transient=True, disable=not console.is_terminal)
