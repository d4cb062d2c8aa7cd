"""How often a shown phrase is right, and the keys that phrases save, at several thresholds."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import click

from benchmarks.held_out import split, tuning_texts
from benchmarks.speed import sample
from core.editing.place import Place
from core.prediction.methods import Method
from core.session import Session
from core.workspace import Workspace
from models.model import Model
from models.text.tokens import WORD, fold


@dataclass
class PhraseTally:
    """What the phrases came to at one threshold."""

    shown: int = 0  # once a word, however many letters it stood for
    right: int = 0
    spared: int = 0  # keys
    covered: int = 0  # the offset up to which the last phrase taken reaches


class _TakenPhrase(NamedTuple):
    tally: PhraseTally
    start: int  # after its first word, which costs its keys in any case
    end: int


def type_text(session: Session, text: str, tallies: dict[float, PhraseTally]) -> int:
    """Count what phrases would do for an ideal typist, and return the keys used without them."""
    keys: dict[int, int] = {}  # by the word's start
    taken: list[_TakenPhrase] = []
    for tally in tallies.values():
        tally.covered = 0
    for word in WORD.finditer(text):
        offers: dict[float, set[str]] = {threshold: set() for threshold in tallies}
        keys[word.start()] = len(word.group()) + 1
        for end in range(*word.span()):
            offer = session.suggest(Place(text[:end], end))
            listed = offer.suggestions
            for threshold in tallies:
                if phrase := offer.phrase(threshold):
                    offers[threshold].add(fold(phrase.text))
            if fold(word.group()) in (each.word for each in listed):
                keys[word.start()] = end - word.start() + 1
                break
        ahead = fold(text[word.start() : word.start() + 200])
        for threshold, tally in tallies.items():
            if word.start() >= tally.covered:
                right = [
                    p for p in offers[threshold] if re.match(rf"{re.escape(p)}(?![\w'])", ahead)
                ]
                tally.shown += len(offers[threshold])
                tally.right += len(right)
                if right:
                    tally.covered = word.start() + max(map(len, right))
                    taken.append(_TakenPhrase(tally, word.end(), tally.covered))
    for tally, start, end in taken:
        tally.spared += sum(used for at, used in keys.items() if start <= at < end)
    return sum(keys.values())


@click.command(help=__doc__)
@click.argument("files", nargs=-1, type=Path)
@click.option("--held-out", type=Path, help="Type the held-out part of this corpus instead.")
@click.option("--model", type=Path)
@click.option("--characters", default=6000, help="How much of each file or source to type.")
@click.option("--threshold", multiple=True, type=float, default=(0.2, 0.35, 0.5, 0.7))
def main(
    files: tuple[Path, ...],
    held_out: Path | None,
    model: Path | None,
    characters: int,
    threshold: tuple[float, ...],
) -> None:
    texts = sample(files, characters)
    if held_out:
        texts += [
            t for each in tuning_texts(split(held_out)[1], characters // 6).values() for t in each
        ]
    session = Session(Workspace(Model(model), Method("neural")))
    tallies = {each: PhraseTally() for each in threshold}
    keys = sum(type_text(session, text, tallies) for text in texts)
    words = sum(len(WORD.findall(text)) for text in texts)
    print("| Threshold | Shown in 100 words | Right | Keys saved |\n|---|---|---|---|")
    for least, tally in tallies.items():
        right = tally.right / max(tally.shown, 1)
        shown = 100 * tally.shown / words
        print(f"| {least} | {shown:.1f} | {right:.0%} | {tally.spared / keys:.1%} |")


if __name__ == "__main__":
    main()
