"""`foreword words`."""

import sys

import click

from core.forgetting import forget_everything, forget_texts
from core.learning.entry_table import keep_entries, read_entries
from core.learning.mentions import Mentions
from core.learning.store import WordStore, checked_word, is_one_word
from core.learning.store_writer import ADDED_NEEDS
from core.remembering.entries import new_entry
from core.secrets.redaction import HIDDEN
from core.user import places
from core.user.recent_files import clear_recent_files
from models.language import ENGLISH, Language, catalogue, checked_code
from models.text.decoding import STANDARD_INPUT, read_lines
from models.text.tokens import fold
from tui.commands.options import choose_model, chosen_language, language_option, open_store
from tui.printable import counted, on_one_line, printable
from tui.screen.files import claims
from tui.screen.files.leftovers import clear_leftovers, discard_drafts, forget_in_unsaved_text


def _folded(_context: click.Context, _option: object, words: tuple[str, ...]) -> list[str]:
    return [fold(checked_word(word)) for word in words]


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
    """Print each learnt word with its uses, then the blocked words and the remembered texts."""
    code = _code(language)
    store = open_store(code)
    lines = [_word_line(word, uses, needs) for word, uses, needs in store.listing()]
    lines += [f"{printable(word)}\tblocked" for word in store.blocked() or ()]
    for text, name, _ in read_entries(store if code == ENGLISH else open_store()):
        lines.append(f"{printable(on_one_line(text))}\tremembered\t{name}".rstrip())
    click.echo("\n".join(lines), nl=bool(lines))


@command.command()
@click.argument("texts", nargs=-1, required=True)
@click.option("--name", default="", metavar="WORD", help="A short name that offers the one text.")
@language_option
def add(texts: tuple[str, ...], name: str, language: str | None) -> None:
    """Offer TEXTS from now on, as they are written here: a name, B12, or an address in quotes.

    - stands for all of standard input.
    """
    if name and len(texts) > 1:
        raise click.UsageError("--name is for one text; put a text with spaces in quotes")
    given = ("".join(read_lines(STANDARD_INPUT)) if text == "-" else text for text in texts)
    entries = [new_entry(text, name) for text in given]
    words = [each.text for each in entries if is_one_word(each.text) and not name]
    model, _ = choose_model(None, language)
    if words:
        open_store(model.language.code, writable=True).add(words, model.lexicon)
    if others := [each for each in entries if each.text not in words]:
        keep_entries(open_store(writable=True), others)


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
    words = messages = entries = 0
    codes = [checked_code(language)] if language else _languages_with_stores()
    for code in codes:
        store = open_store(code, writable=True)
        gone = forget_texts(store, Language(code), sought) if texts else forget_everything(store)
        words += gone.words
        messages += gone.messages
        entries += gone.entries
    amounts = [counted(words, "word")] if words or not (messages or entries) else []
    if messages:
        amounts.append(counted(messages, "message"))
    if entries:
        amounts.append(counted(entries, "remembered text"))
    click.echo(f"Forgot {' and '.join(amounts)}")
    clear_leftovers()
    if everything:
        clear_recent_files()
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
