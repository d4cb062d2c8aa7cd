"""`foreword words`."""

import click

from models.text.tokens import WORD, fold
from tui.commands.options import open_store
from tui.printable import printable


def _folded(_context: click.Context, _option: object, words: tuple[str, ...]) -> list[str]:
    for word in words:
        if not WORD.fullmatch(word):
            raise click.BadParameter(f"{word} is not one word of letters and apostrophes")
    return [fold(word) for word in words]


@click.group("words", no_args_is_help=False)
def command() -> None:
    """List, forget, block and unblock your words."""


@command.command("list")
def list_words() -> None:
    """Print each learnt word with its uses, then the blocked words."""
    store = open_store()
    lines = [
        f"{printable(word)}\t{uses}" + (f"\toffered from {needs} uses" if uses < needs else "")
        for word, uses, needs in store.listing()
    ]
    lines += [f"{printable(word)}\tblocked" for word in store.blocked() or ()]
    click.echo("\n".join(lines), nl=bool(lines))


@command.command()
@click.argument("words", nargs=-1, callback=_folded)
@click.option("--all", "everything", is_flag=True, help="Forget all that was learnt.")
def forget(words: list[str], everything: bool) -> None:
    """Erase WORDS from the store. They can be learnt again."""
    if bool(words) == everything:
        raise click.UsageError("name the words to forget, or give --all")
    count = open_store(writable=True).forget(None if everything else words)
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
