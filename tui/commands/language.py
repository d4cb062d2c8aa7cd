"""`foreword language`."""

import shutil

import click

from core.languages.installed import installed
from core.user import places
from models.errors import ForewordError
from models.language import ENGLISH, Language, catalogue, checked_code
from models.training.word_list import CREDIT, build_word_list


@click.group("language", no_args_is_help=False)
def command() -> None:
    """List, install and remove languages."""


@command.command("list")
def list_languages() -> None:
    """Print each language's code and name, and whether it is installed."""
    here = installed()
    for language in map(Language, catalogue()["known"]):
        if language.code in catalogue()["withdrawn"] and language.code not in here:
            continue
        notes = []
        if language.code in here:
            notes.append("installed")
        if not language.has_safe_mode:
            notes.append("no safe mode")
        click.echo("\t".join([language.code, language.name, ", ".join(notes)]).rstrip())


@command.command()
@click.argument("code")
def install(code: str) -> None:
    """Build a language's model from its word list. It needs no network."""
    language = Language(_other_than_english(code))
    if reason := catalogue()["withdrawn"].get(code):
        raise ForewordError(reason)
    if (places.language_folder(code) / "2grams.starts.npy").exists():
        raise ForewordError(f"{language.name} has a model that you trained; remove that first")
    places.make_private_folder(places.language_folder(code).parent)
    words = build_word_list(language, places.language_folder(code))
    warning = "" if language.has_safe_mode else " Safe mode has no list for it."
    click.echo(f"Installed {language.name}, with {words:,} words.{warning}\n{CREDIT}.")


@command.command()
@click.argument("code")
def remove(code: str) -> None:
    """Delete a language's model. Your words and history in it are kept."""
    folder = places.language_folder(_other_than_english(code))
    if not folder.exists():
        raise ForewordError(f"{Language(code).name} is not installed")
    shutil.rmtree(folder)
    click.echo(f"Removed {Language(code).name}")


def _other_than_english(code: str) -> str:
    if checked_code(code) == ENGLISH:
        raise ForewordError("English is built in")
    return code
