"""`foreword phrases`."""

from pathlib import Path

import click

from core.talk.bank import add_to_bank
from core.talk.open_board import read_boards
from core.user import places
from models.language import Language
from tui.commands.options import choose_model, language_option
from tui.printable import printable


@click.group("phrases", invoke_without_command=True)
@language_option
@click.pass_context
def command(context: click.Context, language: str | None) -> None:
    """Print where talk mode's phrase bank is, after making it a file that you can edit."""
    context.obj = chosen = choose_model(None, language)[0].language
    if not context.invoked_subcommand:
        add_to_bank(chosen, {})
        click.echo(printable(str(places.phrases_file(chosen.code))))


@command.command("import")
@click.argument("file", type=Path)
@click.pass_obj
def import_boards(language: Language, file: Path) -> None:
    """Add what the buttons of an Open Board Format FILE say (.obf or .obz)."""
    count, bank = add_to_bank(language, read_boards(file)), places.phrases_file(language.code)
    click.echo(printable(f"Added {count:,} phrase{'s' * (count != 1)} to {bank}"))
