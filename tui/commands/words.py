"""`foreword words`."""

import click

from core.learning.store import checked_entry
from core.learning.writing import ADDED_NEEDS
from models.language import Language
from models.model import Model
from models.text.tokens import fold
from tui.commands.options import open_store
from tui.printable import printable


def _folded(_context: click.Context, _option: object, words: tuple[str, ...]) -> list[str]:
    return [fold(checked_entry(word)) for word in words]


@click.group("words", no_args_is_help=False)
def command() -> None:
    """List, add, forget, block and unblock your words."""


@command.command("list")
def list_words() -> None:
    """Print each learnt word with its uses, then the blocked words."""
    store = open_store()
    lines = [
        f"{printable(word)}\t{uses}"
        + f"\toffered from {needs} uses" * (uses < needs)
        + "\tadded" * (needs == ADDED_NEEDS)
        for word, uses, needs in store.listing()
    ]
    lines += [f"{printable(word)}\tblocked" for word in store.blocked() or ()]
    click.echo("\n".join(lines), nl=bool(lines))


@command.command()
@click.argument("words", nargs=-1, required=True)
def add(words: tuple[str, ...]) -> None:
    """Offer WORDS from now on, as they are written here: names, medicines, B12."""
    open_store(writable=True).add([checked_entry(word) for word in words], Model().lexicon)


@command.command()
@click.argument("words", nargs=-1, callback=_folded)
@click.option("--all", "everything", is_flag=True, help="Forget all that was learnt.")
def forget(words: list[str], everything: bool) -> None:
    """Erase WORDS from the store. They can be learnt again."""
    if bool(words) == everything:
        raise click.UsageError("name the words to forget, or give --all")
    count = open_store(writable=True).forget(None if everything else words, Language().possessive)
    click.echo(f"Forgot {count:,} word{'s' * (count != 1)}")


@command.command()
@click.argument("words", nargs=-1, required=True, callback=_folded)
def block(words: list[str]) -> None:
    """Never offer WORDS."""
    open_store(writable=True).set_blocked(words, True)


@command.command()
@click.argument("words", nargs=-1, required=True, callback=_folded)
def unblock(words: list[str]) -> None:
    """Let WORDS be offered again."""
    open_store(writable=True).set_blocked(words, False)
