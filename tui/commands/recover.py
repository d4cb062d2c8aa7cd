"""`foreword recover`."""

from pathlib import Path

import click

from core.policy import Policy
from core.secrets.codes import Codes
from core.user.atomic import write_document
from models.errors import ForewordError
from tui.commands.options import open_session
from tui.printable import printable
from tui.screen.files.leftovers import clear_leftovers
from tui.screen.files.recovery import Orphan, find_orphans


@click.command("recover")
@click.argument("number", required=False, type=click.IntRange(1))
@click.option("-o", "--output", type=Path, metavar="FILE", help="Write that text to a new file.")
@click.option("--discard", is_flag=True, help="Delete that text.")
def command(number: int | None, output: Path | None, discard: bool) -> int:
    """List all text that was left unsaved. With a NUMBER, open that text in the editor."""
    orphans, problems = find_orphans()
    if number is None:
        if output or discard:
            raise click.UsageError("give the number of a text")
        clear_leftovers()
        lines = _listing(orphans)
        click.echo("\n".join([*lines, *map(printable, problems)]) or "No text was left unsaved")
        return 0
    if number > len(orphans):
        raise ForewordError(f"there is no text {number}; `foreword recover` lists them")
    orphan = orphans[number - 1]
    if output:
        if output.exists():
            raise ForewordError(f"{output}: already exists")
        write_document(output, orphan.rescue.text.encode(errors="surrogateescape"))
    if discard:
        orphan.file.unlink()
    if output or discard:
        return 0
    from tui.commands.edit import run_editor  # slow to import

    return run_editor(None, restoring=orphan)


def _listing(orphans: list[Orphan]) -> list[str]:
    if not orphans:
        return []
    workspace = open_session(Policy(), lambda _: None, method="backoff").workspace
    engine = workspace.engine(workspace.codes[0])
    redactor, codes = engine.redactor, Codes(engine.model.language)
    return [
        f"{place}\t{each.when}\t{printable(each.name)}\t{printable(each.excerpt(redactor, codes))}"
        for place, each in enumerate(orphans, 1)
    ]
