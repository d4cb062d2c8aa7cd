"""How often the right word is in the five after a whole misspelling, typed with no context."""

from pathlib import Path

import click

from core.engine import Engine
from core.methods import Method
from core.session import Session
from core.writing.place import Place
from models.model import Model
from models.text.decoding import read_lines
from models.text.tokens import fold


@click.command(help=__doc__)
@click.argument("pairs", type=Path)
@click.option("--every", default=1, help="Take one line in so many.")
@click.option("--method", default=Method.name)
def main(pairs: Path, every: int, method: str) -> None:
    session = Session(Engine(Model(), Method(method)))
    rows = [fold(line).split("\t") for line in read_lines(pairs)][::every]
    places = []
    for wrong, right in rows:
        listed = [each.word for each in session.suggest(Place(wrong, len(wrong))).suggestions]
        places.append(listed.index(right.strip()) if right.strip() in listed else None)
    listed_share, first_share = 1 - places.count(None) / len(rows), places.count(0) / len(rows)
    print(f"Of {len(rows)} misspellings: {listed_share:.1%} listed, {first_share:.1%} first")


if __name__ == "__main__":
    main()
