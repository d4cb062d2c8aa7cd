"""`foreword phrases`."""

from pathlib import Path

import click

from core.talk.bank import add_to_bank, make_bank_file
from core.talk.open_board import read_boards
from core.user import places
from models.errors import ForewordError
from models.language import Language
from tui.commands.options import chosen_language, language_option
from tui.printable import counted, printable


@click.group("phrases", invoke_without_command=True)
@language_option
@click.pass_context
def command(context: click.Context, language: str | None) -> None:
    """Print where talk mode's phrase bank is, after making it a file that you can edit."""
    context.obj = chosen_language(language)
    if not context.invoked_subcommand:
        click.echo(printable(str(make_bank_file(context.obj))))


@command.command("import")
@click.argument("file", type=Path)
@click.pass_obj
def import_boards(language: Language, file: Path) -> None:
    """Add what the buttons of an Open Board Format FILE say (.obf or .obz)."""
    boards, bank = read_boards(file), places.phrases_file(language.code)
    addition = add_to_bank(language, boards.groups)
    click.echo(printable(f"Added {counted(addition.added, 'phrase')} to {bank}"))
    counts = {
        "repeat": addition.repeats,
        "hidden button": boards.hidden,
        "placeholder": boards.placeholders,
        "recording": boards.recordings,
    }
    if left_out := [counted(count, noun) for noun, count in counts.items() if count]:
        click.echo(f"Left out: {', '.join(left_out)}")
    if addition.unwritable:
        for phrase in addition.unwritable:
            click.echo(printable(f"Not added: {phrase}"))
        raise ForewordError(
            f"{bank}: its encoding cannot hold {counted(len(addition.unwritable), 'phrase')};"
            " save it as UTF-8, and import again"
        )
