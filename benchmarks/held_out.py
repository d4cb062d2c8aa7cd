"""Writes a corpus without the text that is tuned on, as JSON Lines, for a model to tune with."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import click

from models.text.corpus import Document, find_files, read_all
from models.text.held_out import LONGEST_TEXT, draw, held_out
from models.training.lstm.stream import held_whole

# The sources that are tuned on, and whether each paragraph is typed as a document of its own.
TUNED_ON = {
    "aac_train": False,
    "enron": False,
    "oanc_biomed": False,
    "blog_balter": False,
    "blog_brown": True,
    "wikinews": True,
}
STRANGER = "blog_brown"  # held out whole, since most users write like nothing in the corpus
EARLIER_CHARACTERS, EARLIER_SHARE = 200_000, 0.4  # held out besides, to stand for earlier writing


def all_documents(corpus: Path) -> Iterator[Document]:
    """Every document of a corpus."""
    return read_all(find_files([corpus]), print)


def split(corpus: Path) -> tuple[list[Document], dict[str, list[str]]]:
    """The documents to count; and by source the others, those that no model has seen first."""
    documents = list(all_documents(corpus))
    tuned_on = [each for each in documents if each.source in TUNED_ON and each.source != STRANGER]
    strangers = sorted((d for d in documents if d.source == STRANGER), key=lambda d: draw(d.text))
    held = dict.fromkeys(held_out(tuned_on, EARLIER_CHARACTERS, EARLIER_SHARE) + strangers)
    pools = {source: [each.text for each in held if each.source == source] for source in TUNED_ON}
    held |= dict.fromkeys(held_whole(documents))
    return [each for each in documents if each not in held], pools


def first_words(texts: list[str], words: int) -> list[str]:
    """The first texts, each cut to a bounded length, that come to so many words."""
    taken = []
    for text in texts:
        if words > 0:
            taken.append(text[:LONGEST_TEXT])
            words -= len(taken[-1].split())
    return taken


def tuning_texts(pools: dict[str, list[str]], words: int) -> dict[str, list[str]]:
    """About so many words of each source, and the messages again, each in an empty document."""
    texts = {source: first_words(pool, words) for source, pool in pools.items()}
    texts["utterances"] = texts["aac_train"]
    return {
        source: "\n".join(each).split("\n") if TUNED_ON.get(source, True) else each
        for source, each in texts.items()
    }


@click.command(help=__doc__)
@click.argument("corpus", type=Path)
@click.argument("output", type=Path)
def main(corpus: Path, output: Path) -> None:
    output.parent.mkdir(parents=True, exist_ok=True)
    with output.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(asdict(each)) + "\n" for each in split(corpus)[0])


if __name__ == "__main__":
    main()
