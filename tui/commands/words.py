"""`foreword words`."""

import click

from core.learning.store import checked_entry
from core.learning.writing import ADDED_NEEDS
from core.user import places
from models.language import ENGLISH, Language, catalogue, checked_code
from models.text.tokens import fold
from tui.commands.options import choose_model, language_option, open_store
from tui.printable import printable


def _folded(_context: click.Context, _option: object, words: tuple[str, ...]) -> list[str]:
    return [fold(checked_entry(word)) for word in words]


def _code(language: str | None) -> str:
    """A language's words outlast its model, so one that is named need not be installed."""
    if language and language != "auto":
        return checked_code(language)
    return choose_model(None, language)[0].language.code


@click.group("words", no_args_is_help=False)
def command() -> None:
    """List, add, forget, block and unblock your words."""


@command.command("list")
@language_option
def list_words(language: str | None) -> None:
    """Print each learnt word with its uses, then the blocked words."""
    store = open_store(_code(language))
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
@language_option
def add(words: tuple[str, ...], language: str | None) -> None:
    """Offer WORDS from now on, as they are written here: names, medicines, B12."""
    forms, model = [checked_entry(word) for word in words], choose_model(None, language)[0]
    open_store(model.language.code, writable=True).add(forms, model.lexicon)


@command.command()
@click.argument("words", nargs=-1, callback=_folded)
@click.option("--all", "everything", is_flag=True, help="Forget all that was learnt.")
@language_option
def forget(words: list[str], everything: bool, language: str | None) -> None:
    """Erase WORDS from the store of every language. They can be learnt again."""
    if bool(words) == everything:
        raise click.UsageError("name the words to forget, or give --all")
    stored = [c for c in catalogue()["known"] if c == ENGLISH or places.words_file(c).exists()]
    count = sum(
        open_store(code, writable=True).forget(
            None if everything else words, Language(code).possessive
        )
        for code in ([checked_code(language)] if language else stored)
    )
    click.echo(f"Forgot {count:,} word{'s' * (count != 1)}")


@command.command()
@click.argument("words", nargs=-1, required=True, callback=_folded)
@language_option
def block(words: list[str], language: str | None) -> None:
    """Never offer WORDS."""
    open_store(_code(language), writable=True).set_blocked(words, True)


@command.command()
@click.argument("words", nargs=-1, required=True, callback=_folded)
@language_option
def unblock(words: list[str], language: str | None) -> None:
    """Let WORDS be offered again."""
    open_store(_code(language), writable=True).set_blocked(words, False)
