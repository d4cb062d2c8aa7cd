"""How often the right word is in the five after a whole misspelling, typed with no context."""

from pathlib import Path

import click

from core.context import context_at
from core.methods import Method
from core.predictor import Predictor
from core.selection.selector import Selector
from models.model import Model
from models.text.decoding import read_lines
from models.text.tokens import fold


@click.command(help=__doc__)
@click.argument("pairs", type=Path)
@click.option("--every", default=1, help="Take one line in so many.")
@click.option("--method", default=Method.name)
def main(pairs: Path, every: int, method: str) -> None:
    predictor = Predictor(Model(), Method(method), Selector())
    rows = [fold(line).split("\t") for line in read_lines(pairs)][::every]
    places = []
    for wrong, right in rows:
        listed = [each.word for each in predictor.suggest(context_at(wrong), 5)]
        places.append(listed.index(right.strip()) if right.strip() in listed else None)
    listed_share, first_share = 1 - places.count(None) / len(rows), places.count(0) / len(rows)
    print(f"Of {len(rows)} misspellings: {listed_share:.1%} listed, {first_share:.1%} first")


if __name__ == "__main__":
    main()
