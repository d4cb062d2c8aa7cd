"""`foreword phrases`."""

from pathlib import Path

import click

from core.talk.bank import add_to_bank
from core.talk.open_board import read_boards
from core.user import places
from models.language import Language
from tui.printable import printable


@click.group("phrases", invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """Print where talk mode's phrase bank is, after making it a file that you can edit."""
    if not context.invoked_subcommand:
        add_to_bank(Language(), {})
        click.echo(printable(str(places.phrases_file())))


@command.command("import")
@click.argument("file", type=Path)
def import_boards(file: Path) -> None:
    """Add what the buttons of an Open Board Format FILE say (.obf or .obz)."""
    count = add_to_bank(Language(), read_boards(file))
    click.echo(printable(f"Added {count:,} phrase{'s' * (count != 1)} to {places.phrases_file()}"))
