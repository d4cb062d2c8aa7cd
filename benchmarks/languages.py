"""Installs every language in a scratch folder, and has each complete a common word."""

import tempfile
import time
from pathlib import Path

import click

from core.editing.place import Place
from core.session import Session
from core.workspace import Workspace
from models.language import ENGLISH, Language, catalogue
from models.model import Model
from models.training.word_list import build_word_list


@click.command(help=__doc__)
@click.option(
    "--english", type=Path, help="Instead, build English's word list there, to tune with."
)
def main(english: Path | None) -> None:
    if english:
        build_word_list(Language(), english)
        return
    with tempfile.TemporaryDirectory() as home:
        for code in sorted(catalogue()["known"].keys() - {ENGLISH}):
            began = time.perf_counter()
            words = build_word_list(Language(code), Path(home, code))
            seconds, model = time.perf_counter() - began, Model(Path(home, code))
            common = (model.vocabulary.words[i] for i in (-model.lexicon.rates).argsort().tolist())
            word = next(each for each in common if len(each) > 3 and each[0] != "<")
            listed = Session(Workspace(model)).suggest(Place(word[:-1], len(word) - 1)).suggestions
            if word not in (each.word for each in listed):
                raise click.ClickException(f"{code}: {word} is not listed")
            print(f"{code}\t{words:,} words\t{seconds:.1f} s\t{word}\t{model.language.letters}")


if __name__ == "__main__":
    main()
