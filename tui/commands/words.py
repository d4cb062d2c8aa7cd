"""`foreword words`."""

import sys

import click

from core.forgetting import forget_everything, forget_texts
from core.learning.mentions import Mentions
from core.learning.store import WordStore, checked_entry
from core.learning.store_writer import ADDED_NEEDS
from core.secrets.redaction import HIDDEN
from core.user import places
from models.language import ENGLISH, Language, catalogue, checked_code
from models.text.tokens import fold
from tui.commands.options import choose_model, chosen_language, language_option, open_store
from tui.printable import counted, printable
from tui.screen.files import claims
from tui.screen.files.leftovers import clear_leftovers, discard_drafts, forget_in_unsaved_text


def _folded(_context: click.Context, _option: object, words: tuple[str, ...]) -> list[str]:
    return [fold(checked_entry(word)) for word in words]


def _code(language: str | None) -> str:
    """The language's code. Its words outlast its model, so a named one need not be installed."""
    if language and language != "auto":
        return checked_code(language)
    return chosen_language(language).code


def _word_line(word: str, uses: int, needs: int) -> str:
    columns = [printable(word), str(uses)]
    if uses < needs:
        columns.append(f"offered from {needs} uses")
    if needs == ADDED_NEEDS:
        columns.append("added")
    return "\t".join(columns)


@click.group("words", no_args_is_help=False)
def command() -> None:
    """List, add, forget, block and unblock your words."""


@command.command("list")
@language_option
def list_words(language: str | None) -> None:
    """Print each learnt word with its uses, then the blocked words."""
    store = open_store(_code(language))
    lines = [_word_line(word, uses, needs) for word, uses, needs in store.listing()]
    lines += [f"{printable(word)}\tblocked" for word in store.blocked() or ()]
    click.echo("\n".join(lines), nl=bool(lines))


@command.command()
@click.argument("words", nargs=-1, required=True)
@language_option
def add(words: tuple[str, ...], language: str | None) -> None:
    """Offer WORDS from now on, as they are written here: names, medicines, B12."""
    forms = [checked_entry(word) for word in words]
    model, _ = choose_model(None, language)
    open_store(model.language.code, writable=True).add(forms, model.lexicon)


@command.command()
@click.argument("texts", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="Forget all that was learnt.")
@language_option
def forget(texts: tuple[str, ...], everything: bool, language: str | None) -> None:
    """Erase TEXTS, which are words, numbers or phrases in quotes, from all that is stored.

    With no TEXTS it asks for one, which keeps a secret out of the shell's history.
    """
    if not (texts or everything) and sys.stdin.isatty():
        texts = (click.prompt("Text to forget (it is not shown)", hide_input=True),)
    if bool(texts) == everything:
        raise click.UsageError("name the words to forget, or give --all")
    sought = [Mentions(text) for text in texts]
    words = messages = 0
    codes = [checked_code(language)] if language else _languages_with_stores()
    for code in codes:
        store = open_store(code, writable=True)
        gone = forget_texts(store, Language(code), sought) if texts else forget_everything(store)
        words += gone.words
        messages += gone.messages
    amounts = [counted(words, "word")] if words or not messages else []
    if messages:
        amounts.append(counted(messages, "message"))
    click.echo(f"Forgot {' and '.join(amounts)}")
    clear_leftovers()
    if texts:
        for name in forget_in_unsaved_text(sought):
            click.echo(printable(f"Replaced it with {HIDDEN} in the unsaved text of {name}"))
    else:
        discard_drafts()
        if claims.abandoned():
            click.echo("Unsaved documents are kept; `foreword recover` lists and discards them")


def _languages_with_stores() -> list[str]:
    def has_store(code: str) -> bool:
        file = places.words_file(code)
        return file.exists() or bool(WordStore(file).database.damaged_copies())

    return [code for code in catalogue()["known"] if code == ENGLISH or has_store(code)]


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
